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

/** The highest tested load at which each model of a service meets the target, and what ends it. */
public final class Sizing {
  private Sizing() {}

  public static List<Section> sections(List<Sized> models) {
    return models.stream()
        .collect(groupingBy(Sized::service, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .map(service -> section(service.getKey(), service.getValue()))
        .toList();
  }

  private static Section section(Sized.Service service, List<Sized> models) {
    List<Entry> headings =
        Stream.of(
                "model",
                "highest rate",
                "p99",
                "CPU/request",
                "peak in flight",
                "peak RSS",
                "limited by")
            .map(Entry::of)
            .toList();
    return new Section(
        "Sizing: p99 within "
            + service.target()
            + " on "
            + Units.counted(service.threads(), "thread"),
        List.of(service.paramsText()),
        new ReportTable("sizing", headings, models.stream().map(Sizing::row).toList()),
        List.of(
            "The figures are at the highest tested rate that meets the target with a steady"
                + " backlog. Its range is from a rate at which every run passed to one at which"
                + " none did. The limit is what was saturated at the next rate."),
        List.of());
  }

  private static List<Entry> row(Sized sized) {
    Implementation model = sized.model();
    List<Entry> row =
        new ArrayList<>(List.of(Entry.of(model.label(), model.kind()).heading(model)));
    row.add(
        sized
            .best()
            .map(
                cell ->
                    Entry.of(
                            Sized.rateOf(cell) + "/s",
                            sized.range() + "\n" + runs(sized.loadOf(cell)))
                        .from(cell))
            .orElse(Entry.toned("none", "", Tone.FAILED)));
    row.addAll(
        sized.best().map(cell -> costs(sized, cell)).orElse(Collections.nCopies(4, Entry.EMPTY)));
    row.add(sized.next().map(next -> limit(sized, next)).orElse(Entry.of(sized.limitedBy())));
    return row;
  }

  private static List<Entry> costs(Sized sized, CellRuns cell) {
    return Stream.of(
            Units.time(sized.loadOf(cell).p99Nanos()),
            Units.time(cell.median(CommonMeasure.CPU_NS_PER_OP)),
            Units.of(Metric.COUNT, cell.median("most_alive")),
            CommonMeasure.PEAK_RSS_KB.format(cell.median(CommonMeasure.PEAK_RSS_KB)))
        .map(text -> Entry.of(text).from(cell))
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
