//JAVA 25+
//SOURCES ../../../lib/results/*.java ../../../lib/stats/*.java
//MAIN tests.validation.count.Precision

package tests.validation.count;

import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Shift;

/**
 * How well two result sets know their rates at the top thread count. Memory is left out of the
 * pairs, since it hardly varies and would flatter them.
 */
record Precision(double minutes, List<Integer> runsOfCells, Map<List<Cell>, Shift> pairs) {
  public static void main(String[] args) throws IOException {
    Precision one = of(Path.of(args[0]));
    Precision other = of(Path.of(args[1]));
    System.out.println(one.line());
    System.out.println(other.line());
    double agreedPct =
        100.0
            * one.pairs.entrySet().stream()
                .filter(pair -> agree(pair.getValue(), other.pairs.get(pair.getKey())))
                .count()
            / one.pairs.size();
    boolean met = one.meetsTargets() && other.meetsTargets() && agreedPct >= 90;
    System.out.printf(
        "%s: %.1f and %.1f minutes, ±%.1f%% and ±%.1f%%, %.0f%% and %.0f%% decided, and %.0f%%"
            + " agree%n",
        met ? "Met" : "Missed",
        one.minutes,
        other.minutes,
        one.halfIntervalPct(),
        other.halfIntervalPct(),
        one.decidedPct(),
        other.decidedPct(),
        agreedPct);
    System.exit(met ? 0 : 1);
  }

  private static Precision of(Path folder) throws IOException {
    ResultSet set = ResultSet.read(folder).getFirst();
    Meta meta = Objects.requireNonNull(set.meta());
    Map<Cell, List<Run>> cells =
        set.runs().stream()
            .filter(run -> run.status() == Status.OK)
            .filter(run -> run.cell().threads() == meta.plan().cpus().size())
            .collect(groupingBy(Run::cell));
    List<String> byRate =
        meta.plan().cases().stream()
            .filter(info -> info.figure().equals(Figure.RATE))
            .map(Meta.CaseInfo::name)
            .toList();
    Map<Cell, Sample> rates = new HashMap<>();
    cells.forEach((cell, runs) -> rates.put(cell, Sample.of(runs, Figure.RATE::in)));
    rates.keySet().removeIf(cell -> !byRate.contains(cell.workload()));
    Map<List<Cell>, Shift> pairs = new HashMap<>();
    rates.forEach(
        (cell, sample) ->
            rates.forEach(
                (rival, its) -> {
                  if (cell.on(rival.impl()).equals(rival)
                      && cell.impl().compareTo(rival.impl()) < 0) {
                    pairs.put(List.of(cell, rival), Shift.of(sample, its, Better.HIGHER));
                  }
                }));
    long endedMs =
        set.runs().stream()
            .flatMap(run -> Stream.ofNullable(run.reading()))
            .flatMap(reading -> Stream.ofNullable(reading.timedMs()))
            .mapToLong(span -> span[1])
            .max()
            .orElseThrow();
    double minutes = (endedMs - Instant.parse(meta.started()).toEpochMilli()) / 60_000.0;
    return new Precision(minutes, cells.values().stream().map(List::size).toList(), pairs);
  }

  /** Independent errors add as squares, which is stricter than intervals that overlap. */
  private static boolean agree(Shift one, Shift other) {
    Shift low = one.ratio() <= other.ratio() ? one : other;
    Shift high = one.ratio() <= other.ratio() ? other : one;
    return Math.log(high.ratio() / low.ratio())
        <= Math.hypot(Math.log(low.high() / low.ratio()), Math.log(high.ratio() / high.low()));
  }

  private long withInterval() {
    return runsOfCells.stream().filter(runs -> runs >= Sample.LEAST_FOR_INTERVAL).count();
  }

  private double halfIntervalPct() {
    return 100
        * Sample.of(
                pairs.values().stream()
                    .mapToDouble(pair -> Math.sqrt(pair.high() / pair.low()) - 1))
            .median();
  }

  private List<Shift> apart() {
    List<Shift> apart = new ArrayList<>(pairs.values());
    apart.removeIf(
        pair -> {
          double times = Math.max(pair.ratio(), 1 / pair.ratio());
          return times < 1.25 || times > 1.5;
        });
    return apart;
  }

  private double decidedPct() {
    return 100.0
        * apart().stream().filter(pair -> pair.p() <= Shift.LEVEL).count()
        / apart().size();
  }

  private boolean meetsTargets() {
    return minutes <= 30
        && withInterval() == runsOfCells.size()
        && halfIntervalPct() <= 12
        && decidedPct() >= 90;
  }

  private String line() {
    return "%d of %d cells have an interval. Of %d pairs, %d are 1.25 to 1.5 times apart."
        .formatted(withInterval(), runsOfCells.size(), pairs.size(), apart().size());
  }
}
