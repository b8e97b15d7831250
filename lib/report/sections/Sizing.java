package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.Sized;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Metric;
import lib.results.Status;
import lib.stats.Load;

/**
 * The sizing table: the highest tested rate at which each implementation meets the latency target,
 * and what limits it.
 */
public final class Sizing {
  private Sizing() {}

  public static List<Section> sections(List<Sized> all) {
    return all.stream()
        .collect(groupingBy(Sized::service, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(service -> section(service.getKey(), service.getValue()))
        .toList();
  }

  private static Section section(Sized.Service service, List<Sized> rows) {
    List<Entry> headings =
        Entry.all(
            "model",
            "highest rate",
            "p99",
            "CPU/request",
            "peak in flight",
            "peak RSS",
            "limited by");
    return new Section(
        "Sizing: p99 within "
            + service.target()
            + " on "
            + Units.counted(service.threads(), "thread"),
        List.of(service.paramsText()),
        new ReportTable("sizing", headings, rows.stream().map(Sizing::row).toList()),
        Stream.concat(
                rows.stream().flatMap(row -> pinning(row).stream()),
                Stream.of(
                    "The figures are at the highest tested rate that meets the target with a steady"
                        + " backlog. Its range is from a rate at which every run passed to one at"
                        + " which none did. The limit is what was saturated at the next rate."))
            .toList());
  }

  private static Optional<String> pinning(Sized sized) {
    return sized
        .pinned()
        .map(
            wait ->
                "Why: at %s/s, %s has %s of its %s pinned on average%s."
                    .formatted(
                        Sized.rateOf(sized.next().orElseThrow()),
                        sized.implementation().label(),
                        Units.rounded(wait.threads()),
                        Units.counted(sized.service().threads(), "carrier"),
                        wait.frame().isEmpty() ? "" : ", at " + wait.frame()));
  }

  private static List<Entry> row(Sized sized) {
    Implementation one = sized.implementation();
    List<Entry> row = new ArrayList<>(List.of(Entry.of(one.label(), one.kind()).heading(one)));
    if (sized.best().isPresent()) {
      row.addAll(atBest(sized, sized.best().get()));
    } else {
      row.add(Entry.toned("none", "", Tone.FAILED));
      row.addAll(Collections.nCopies(4, Entry.EMPTY));
    }
    row.add(sized.next().map(next -> limit(sized, next)).orElse(Entry.of(sized.limitedBy())));
    return row;
  }

  private static List<Entry> atBest(Sized sized, CellRuns cell) {
    Load load = sized.loadOf(cell);
    return Stream.of(
            Entry.of(Sized.rateOf(cell) + "/s", sized.range() + "\n" + runs(load)),
            Entry.of(Units.time(load.p99Nanos())),
            Entry.of(Units.time(cell.median(CommonMeasure.CPU_NS_PER_OP))),
            Entry.of(Units.of(Metric.COUNT, cell.median("most_alive"))),
            Entry.of(CommonMeasure.PEAK_RSS_KB.format(cell.median(CommonMeasure.PEAK_RSS_KB))))
        .map(entry -> entry.from(cell))
        .toList();
  }

  private static String runs(Load load) {
    int spoiled = load.made().size() - load.unspoiled().size();
    return Units.counted(load.made().size(), "run")
        + (spoiled > 0 ? ", " + spoiled + " spoiled" : "");
  }

  private static Entry limit(Sized sized, CellRuns missed) {
    String cause = sized.limitedBy();
    String at = "at " + Sized.rateOf(missed) + "/s";
    if (!missed.is(Status.OK)) {
      return Entry.toned(cause, at, Tone.ABSENT);
    }
    Load load = sized.loadOf(missed);
    String busy =
        Stream.of(
                busy("threw", load.threwPct()).filter(_ -> load.threwPct() >= 0.5),
                busy("CPUs", load.cpusPct()),
                busy("other load", load.othersPct())
                    .filter(_ -> load.othersPct() >= Load.CROWDED_PCT),
                busy("slots", load.slotsPct()),
                busy("threads", load.handlersPct()),
                Optional.of("generator " + Units.time(load.metric("lag_p99_ns")) + " late")
                    .filter(_ -> load.hasLateGenerator()))
            .flatMap(Optional::stream)
            .collect(joining(", "));
    return Entry.of(cause, busy + "\n" + (load.isSteady() ? "" : "not steady ") + at);
  }

  private static Optional<String> busy(String resource, double percent) {
    return Double.isNaN(percent)
        ? Optional.empty()
        : Optional.of(resource + " " + Math.round(percent) + "%");
  }
}
