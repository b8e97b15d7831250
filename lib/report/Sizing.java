package lib.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.harness.Durations;
import lib.report.Sheet.Entry;
import lib.report.Sheet.Tone;
import lib.results.Cell;
import lib.results.Status;

/**
 * For a service, the highest tested load at which each model meets the target, and what ends it.
 */
final class Sizing {
  static final String RATE = "rate";
  private static final String TARGET = "slo";

  /**
   * A resource this busy has a queue that grows. Timers and the last requests keep it below 100.
   */
  private static final double SATURATED_PCT = 85;

  private static final List<Metric> COSTS =
      List.of(Metric.P99_NS, Metric.CPU_NS_PER_OP, Metric.MOST_ALIVE, Metric.PEAK_RSS_KB);

  private Sizing() {}

  /** All that a table's cells share: everything but the model and the rate. */
  private record Service(Problem problem, int threads) {
    static Service of(Measured measured) {
      Cell cell = measured.cell();
      Map<String, String> params = new TreeMap<>(cell.params());
      params.remove(RATE);
      return new Service(new Problem(cell.workload(), cell.size(), params), cell.threads());
    }

    String target() {
      return problem.params().getOrDefault(TARGET, "");
    }
  }

  static List<Digest> digests(Study study) {
    // A study's topics are in rising order of their parameters, and so of the rate.
    return study.topics().stream()
        .flatMap(topic -> topic.cells().stream())
        .filter(cell -> cell.cell().params().containsKey(RATE))
        .collect(groupingBy(Service::of, LinkedHashMap::new, toList()))
        .entrySet()
        .stream()
        .filter(service -> Durations.parse(service.getKey().target()).isPresent())
        .map(service -> digest(service.getKey(), service.getValue()))
        .toList();
  }

  private static Digest digest(Service service, List<Measured> cells) {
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
                groupingBy(Measured::contender, () -> new TreeMap<>(Contender.ORDER), toList()))
            .values()
            .stream()
            .map(rising -> row(rising, target))
            .toList();
    String params =
        service.problem().params().entrySet().stream().map(Object::toString).collect(joining(" "));
    return new Digest(
        "Sizing: p99 within "
            + service.target()
            + " on "
            + Units.counted(service.threads(), "thread"),
        List.of(params),
        new Sheet("sizing", headings, rows),
        List.of(
            "The figures are at the highest tested rate that meets the target. The limit is what"
                + " was saturated at the next one."),
        List.of());
  }

  private static List<Entry> row(List<Measured> rising, long target) {
    int best =
        IntStream.range(0, rising.size())
            .filter(i -> meets(rising.get(i), target))
            .max()
            .orElse(-1);
    List<Entry> row = new ArrayList<>(List.of(Entry.of(rising.getFirst().contender().label())));
    row.add(best < 0 ? Entry.toned("none", "", Tone.FAILED) : Entry.of(rateOf(rising.get(best))));
    for (Metric metric : COSTS) {
      row.add(
          best < 0
              ? Entry.EMPTY
              : Entry.of(metric.format(rising.get(best).sample(metric).median())));
    }
    row.add(best + 1 < rising.size() ? limit(rising.get(best + 1)) : Entry.of("not reached"));
    return row;
  }

  /** A target at or past the deadline would otherwise be met by requests that fail. */
  private static boolean meets(Measured cell, long target) {
    return cell.is(Status.OK)
        && cell.sample(Metric.P99_NS).median() <= target
        && !(cell.typical(Metric.FAILED_PCT) > 1);
  }

  /** Threads come last, because a handler that waits for a slot or a CPU is busy too. */
  private static Entry limit(Measured missed) {
    if (!missed.is(Status.OK)) {
      return Entry.toned(missed.status(), "at " + rateOf(missed), Tone.ABSENT);
    }
    double cpus = missed.typical(Metric.CPUS_BUSY_PCT);
    double slots = missed.typical(Metric.SLOTS_BUSY_PCT);
    String cause = "none saturated";
    if (slots >= SATURATED_PCT && !(cpus > slots)) {
      cause = "downstream slots";
    } else if (cpus >= SATURATED_PCT) {
      cause = "CPU";
    } else if (missed.typical(Metric.HANDLERS_BUSY_PCT) >= SATURATED_PCT) {
      cause = "threads";
    } else if (outrunsTheCpus(missed)) {
      cause = "CPU";
    }
    String busy =
        Stream.of(Metric.CPUS_BUSY_PCT, Metric.SLOTS_BUSY_PCT, Metric.HANDLERS_BUSY_PCT)
            .filter(metric -> !missed.sample(metric).isEmpty())
            .map(metric -> metric.title() + " " + metric.format(missed.typical(metric)))
            .collect(joining(", "));
    return Entry.of(cause, busy);
  }

  /** Whether the CPUs fell behind the arrivals, which the idle end of a pass can hide. */
  private static boolean outrunsTheCpus(Measured missed) {
    return missed.typical(Metric.CPU_S) * 1000 >= missed.cell().size() * missed.cell().threads();
  }

  private static String rateOf(Measured cell) {
    return cell.cell().params().get(RATE) + "/s";
  }
}
