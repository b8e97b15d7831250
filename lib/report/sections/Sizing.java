package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.harness.Durations;
import lib.report.model.CaseKey;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Contender;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Cell;
import lib.results.Metric;
import lib.results.Status;

/**
 * For any case with the parameters {@code rate} and {@code slo}: the highest tested load at which
 * each model meets the target, and what ends it.
 */
public final class Sizing {
  public static final String RATE = "rate";
  private static final String TARGET = "slo";

  /**
   * A resource this busy has a queue that grows. Timers and the last requests keep it below 100.
   */
  private static final double SATURATED_PCT = 85;

  private Sizing() {}

  /** All that a table's cells share: everything but the model and the rate. */
  private record Service(CaseKey key, int threads) {
    static Service of(CellRuns measured) {
      Cell cell = measured.cell();
      Map<String, String> params = new TreeMap<>(cell.params());
      params.remove(RATE);
      return new Service(new CaseKey(cell.workload(), cell.size(), params), cell.threads());
    }

    String target() {
      return key.params().getOrDefault(TARGET, "");
    }
  }

  public static List<Section> sections(ReportModel model) {
    // A report's cases are in rising order of their parameters, and so of the rate.
    return model.cases().stream()
        .flatMap(ofCase -> ofCase.cells().stream())
        .filter(cell -> cell.cell().params().containsKey(RATE))
        .collect(groupingBy(Service::of, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .filter(service -> Durations.parse(service.getKey().target()).isPresent())
        .map(service -> section(service.getKey(), service.getValue()))
        .toList();
  }

  private static Section section(Service service, List<CellRuns> cells) {
    long target = Durations.parse(service.target()).orElseThrow();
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
    List<List<Entry>> rows =
        cells.stream()
            .collect(
                groupingBy(CellRuns::contender, () -> new TreeMap<>(Contender.ORDER), toList()))
            .values()
            .stream()
            .map(rising -> row(rising, target))
            .toList();
    String params =
        service.key().params().entrySet().stream().map(Object::toString).collect(joining(" "));
    return new Section(
        "Sizing: p99 within "
            + service.target()
            + " on "
            + Units.counted(service.threads(), "thread"),
        List.of(params),
        new ReportTable("sizing", headings, rows),
        List.of(
            "The figures are at the highest tested rate that meets the target. The limit is what"
                + " was saturated at the next one."),
        List.of());
  }

  private static List<Entry> row(List<CellRuns> rising, long target) {
    int best =
        IntStream.range(0, rising.size())
            .filter(i -> meets(rising.get(i), target))
            .max()
            .orElse(-1);
    Contender model = rising.getFirst().contender();
    List<Entry> row =
        new ArrayList<>(List.of(Entry.of(model.label(), model.kind()).heading(model)));
    row.add(
        best < 0
            ? Entry.toned("none", "", Tone.FAILED)
            : Entry.of(rateOf(rising.get(best))).from(rising.get(best)));
    row.addAll(best < 0 ? Collections.nCopies(4, Entry.EMPTY) : costs(rising.get(best)));
    row.add(best + 1 < rising.size() ? limit(rising.get(best + 1)) : Entry.of("not reached"));
    return row;
  }

  private static List<Entry> costs(CellRuns cell) {
    return Stream.of(
            Units.time(cell.median(CommonMeasure.P99_NS)),
            Units.time(cell.median(CommonMeasure.CPU_NS_PER_OP)),
            Units.of(Metric.COUNT, cell.median("most_alive")),
            CommonMeasure.PEAK_RSS_KB.format(cell.median(CommonMeasure.PEAK_RSS_KB)))
        .map(text -> Entry.of(text).from(cell))
        .toList();
  }

  /** A target at or past the deadline would otherwise be met by requests that fail. */
  private static boolean meets(CellRuns cell, long target) {
    return cell.is(Status.OK)
        && cell.median(CommonMeasure.P99_NS) <= target
        && !(cell.median("failed_pct") > 1);
  }

  /** Threads come last, because a handler that waits for a slot or a CPU is busy too. */
  private static Entry limit(CellRuns missed) {
    if (!missed.is(Status.OK)) {
      return Entry.toned(missed.status(), "at " + rateOf(missed), Tone.ABSENT);
    }
    double cpus = 100 * missed.median(CommonMeasure.CORES_USED) / missed.cell().threads();
    double slots = missed.median("slots_busy_pct");
    double handlers = missed.median("handlers_busy_pct");
    String cause = "none saturated";
    if (slots >= SATURATED_PCT && !(cpus > slots)) {
      cause = "downstream slots";
    } else if (cpus >= SATURATED_PCT) {
      cause = "CPU";
    } else if (handlers >= SATURATED_PCT) {
      cause = "threads";
    } else if (outrunsTheCpus(missed)) {
      cause = "CPU";
    }
    String busy =
        Stream.of(busy("CPUs", cpus), busy("slots", slots), busy("threads", handlers))
            .flatMap(Optional::stream)
            .collect(joining(", "));
    return Entry.of(cause, busy);
  }

  private static Optional<String> busy(String resource, double percent) {
    return Double.isNaN(percent)
        ? Optional.empty()
        : Optional.of(resource + " " + Math.round(percent) + "%");
  }

  /** Whether the CPUs fell behind the arrivals, which the idle end of a pass can hide. */
  private static boolean outrunsTheCpus(CellRuns missed) {
    return missed.median(CommonMeasure.CPU_S) * 1000
        >= missed.cell().size() * missed.cell().threads();
  }

  private static String rateOf(CellRuns cell) {
    return cell.cell().params().get(RATE) + "/s";
  }
}
