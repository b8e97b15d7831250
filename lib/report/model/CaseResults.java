package lib.report.model;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;
import lib.results.Wording;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringSubstitutor;

/**
 * A case at one size and parameters, with all that was measured of it.
 *
 * @param telling the parameters that vary within the report, or differ from the case's defaults
 * @param hasOtherSizes whether the report has the case at another size too
 * @param rankings by result set, then by thread count
 */
public record CaseResults(
    CaseKey key,
    List<String> telling,
    boolean hasOtherSizes,
    Meta.CaseInfo info,
    Metric figure,
    List<Ranking> rankings) {
  /** As a thread count: the highest one at which a result set has the case. */
  public static final int TOP = 0;

  /** Such as {@code spawn 10K} or {@code mpmc capacity=64}. */
  public String name() {
    var name =
        new StringBuilder(key.workload() + (hasOtherSizes ? " " + Units.size(key.size()) : ""));
    telling.forEach(
        one -> name.append(' ').append(Cell.shown(one, key.params().getOrDefault(one, ""))));
    return name.toString();
  }

  public Wording wording() {
    return info.wording();
  }

  /**
   * Whether it has its definition's parameters, on which a description, a kind and a cause rest.
   */
  public boolean isAsDefined() {
    Map<String, String> defined = new HashMap<>(info.defaults());
    defined.putAll(info.params());
    return telling.stream()
        .allMatch(one -> Objects.equals(key.params().get(one), defined.get(one)));
  }

  /** Such as {@code 4 senders → 4 receivers, capacity 1}. */
  public String title(Ranking ranking) {
    String words =
        telling.isEmpty() && wording().title().isEmpty()
            ? StringUtils.capitalize(info.description())
            : wording().title();
    return ranking.set().isSuite()
        ? name()
        : titleFrom(words.isEmpty() ? key.workload() : words, ranking);
  }

  /** The words with their blanks filled, and then whatever else sets the case apart. */
  public String titleFrom(String words, Ranking ranking) {
    var title = new StringBuilder(words);
    for (String name :
        Stream.concat(Stream.of("n").filter(_ -> hasOtherSizes), telling.stream()).toList()) {
      title.append(words.contains("{" + name + "}") ? "" : ", " + name + " = {" + name + "}");
    }
    return filled(title.toString(), ranking);
  }

  public String filled(String words, Ranking ranking) {
    Map<String, String> values = new HashMap<>(info.defaults());
    values.putAll(key.params());
    values.put("n", Units.size(ranking.cells().getFirst().cell().size()));
    var blanks = new StringSubstitutor(values, "{", "}").setDisableSubstitutionInValues(true);
    String text = words;
    for (Map.Entry<String, String> value : values.entrySet()) {
      String blank = Pattern.quote("{" + value.getKey() + "}");
      // "1 senders" loses its plural, and "3us steps of work" its steps.
      if (value.getValue().equals("1")) {
        text = text.replaceAll("(" + blank + " \\w+)s\\b", "$1");
      } else if (!value.getValue().matches("\\d+")) {
        text = text.replaceAll("(" + blank + ") steps", "$1");
      }
    }
    return blanks.replace(text);
  }

  /** Names one of its cells as the flags do, such as {@code spsc, virtual, 2 threads}. */
  public String labelOf(CellRuns cell) {
    String side = cell.contender().label();
    if (!cell.set().isSuite()) {
      return name() + ", " + side + ", " + Units.counted(cell.cell().threads(), "thread");
    }
    boolean hasSides = cell.set().impls().size() > 1 || !cell.set().tag().isEmpty();
    return nameWithCpus(cell) + (hasSides ? " in " + side : "");
  }

  /** Its name, and the cell's CPUs if those vary. */
  public String nameWithCpus(CellRuns cell) {
    int count = cell.cell().threads();
    boolean vary = rankings.stream().anyMatch(one -> one.threads() != count);
    return name() + (vary ? ", " + Units.counted(count, "CPU") : "");
  }

  public Optional<Ranking> ranking(ReportedSet set, int threads) {
    return rankings.stream()
        .filter(one -> one.set().equals(set) && (threads == TOP || one.threads() == threads))
        .max(Comparator.comparingInt(Ranking::threads));
  }

  /** One from each result set that has the case at this thread count, which may be {@link #TOP}. */
  public List<Ranking> at(int threads) {
    return rankings.stream()
        .filter(one -> ranking(one.set(), threads).equals(Optional.of(one)))
        .toList();
  }

  public List<Integer> threadCounts() {
    return rankings.stream().map(Ranking::threads).distinct().sorted().toList();
  }

  public List<CellRuns> cells() {
    return rankings.stream().flatMap(ranking -> ranking.cells().stream()).toList();
  }

  /** Its family's own. If result sets declare one differently, the first wins. */
  public List<Metric> familyMetrics() {
    Map<String, Metric> byName = new LinkedHashMap<>();
    cells()
        .forEach(cell -> cell.familyMetrics().forEach(one -> byName.putIfAbsent(one.name(), one)));
    return List.copyOf(byName.values());
  }

  /** The harness's metric of this name, or else its family's. */
  public Optional<Metric> metric(String name) {
    return Stream.concat(Metrics.all().stream(), familyMetrics().stream())
        .filter(one -> one.name().equals(name))
        .findFirst();
  }

  /** Whether some cell has no usable resident memory, so that the live heap must be shown. */
  public boolean needsHeap() {
    return cells().stream().anyMatch(cell -> cell.entrant().hasOnlyHeapFigure());
  }

  /** Hazard cases report ok, degraded or deadlock, and are not ranked. */
  public boolean isHazard() {
    return rankings.getFirst().cells().getFirst().entrant().criterion().hazard();
  }

  /** Whether the implementations do different work in it, so that no table ranks them. */
  public boolean isUnlike() {
    return info.unlikeWork().entrySet().stream().anyMatch(key.params().entrySet()::contains);
  }

  /** A cell's rate over that of its set's baseline, or NaN if there is none. */
  public double speedupOverBaseline(CellRuns cell) {
    return speedup(cell, other -> other.contender().isBaseline() && other.set().equals(cell.set()));
  }

  /** A cell's rate over its own on the fewest threads, or NaN if it has no fewer. */
  double speedupOverFewestThreads(CellRuns cell) {
    return speedup(
        cell,
        other ->
            other.contender().equals(cell.contender())
                && other.cell().threads() < cell.cell().threads());
  }

  /** A cell's rate over that of the {@code base} cell with the fewest threads on the same host. */
  private double speedup(CellRuns cell, Predicate<CellRuns> base) {
    return cells().stream()
        .filter(other -> base.test(other) && other.host() == cell.host())
        .filter(other -> other.is(Status.OK) && cell.is(Status.OK))
        .mapToDouble(other -> cell.median(Metrics.RATE) / other.median(Metrics.RATE))
        .findFirst()
        .orElse(Double.NaN);
  }
}
