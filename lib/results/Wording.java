package lib.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * How the reports speak of a case. All of it is optional. A text may have blanks for the size and
 * the parameters, as in "{n} tasks, capacity {capacity}".
 *
 * @param kind its kind of work. Cases of one kind share a row of the report's first table
 * @param rows the words for each metric that has a row, by the metric's name. {@link Metrics#WALL}
 *     takes the place of the rate
 * @param note what to know when reading its rows
 * @param remedy what cures the mistake that it makes
 * @param lacking why an implementation has no script for it, by name, or by {@link #ANY}
 * @param standIns the implementation whose figure fills another's column, by the other's name
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Wording(
    String title,
    String kind,
    Map<String, String> rows,
    String note,
    String remedy,
    Map<String, String> lacking,
    Map<String, StandIn> standIns,
    List<Cause> causes) {
  public static final String ANY = "*";
  public static final Wording NONE = titled("");

  /** An implementation, and the footnote on its figures. */
  public record StandIn(String impl, String why) {
    public StandIn {
      JsonFile.require("impl", impl);
      JsonFile.require("why", why);
    }
  }

  public Wording {
    title = Objects.requireNonNullElse(title, "");
    kind = Objects.requireNonNullElse(kind, "");
    rows = Objects.requireNonNullElse(rows, Map.of());
    note = Objects.requireNonNullElse(note, "");
    remedy = Objects.requireNonNullElse(remedy, "");
    lacking = Objects.requireNonNullElse(lacking, Map.of());
    standIns = Objects.requireNonNullElse(standIns, Map.of());
    causes = Objects.requireNonNullElse(causes, List.of());
  }

  public static Wording titled(String title) {
    return new Wording(title, "", Map.of(), "", "", Map.of(), Map.of(), List.of());
  }

  public Wording ofKind(String work) {
    return new Wording(title, work, rows, note, remedy, lacking, standIns, causes);
  }

  /** Names what the rate counts, such as "messages". */
  public Wording counting(String operations) {
    return showing(Metrics.RATE, operations + "/s");
  }

  public Wording showing(Metric metric, String words) {
    return new Wording(
        title, kind, with(rows, metric.name(), words), note, remedy, lacking, standIns, causes);
  }

  public Wording noting(String text) {
    return new Wording(title, kind, rows, text, remedy, lacking, standIns, causes);
  }

  public Wording curedBy(String text) {
    return new Wording(title, kind, rows, note, text, lacking, standIns, causes);
  }

  public Wording lackedBy(String impl, String why) {
    return new Wording(title, kind, rows, note, remedy, with(lacking, impl, why), standIns, causes);
  }

  public Wording standingIn(String impl, String forImpl, String why) {
    return new Wording(
        title,
        kind,
        rows,
        note,
        remedy,
        lacking,
        with(standIns, forImpl, new StandIn(impl, why)),
        causes);
  }

  public Wording explainedBy(Cause... known) {
    return new Wording(title, kind, rows, note, remedy, lacking, standIns, List.of(known));
  }

  private static <T> Map<String, T> with(Map<String, T> map, String key, T value) {
    Map<String, T> more = new LinkedHashMap<>(map);
    more.put(key, value);
    return more;
  }
}
