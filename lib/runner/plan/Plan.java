package lib.runner.plan;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Suite;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Host;
import lib.stats.Comparison;
import lib.stats.Shift;

/**
 * What will be measured, on which CPUs, and for how long.
 *
 * @param reps the runs of each cell, if the user fixed them
 * @param leastRuns the runs of each cell otherwise, as far as the budget allows
 * @param turnLength the length of a turn, in place of each family's own
 * @param trusted those that are known to give the same figures in turns as unbroken
 * @param gatePct by how much a variant may be worse than its base, if there is a gate
 * @param rival the implementation that the others are shown against
 * @param shard present if the trials are a share of a larger plan
 * @param suite present if the cases are JMH benchmarks
 * @param implementations those of the trials, and any build that has no benchmark to measure
 */
public record Plan(
    Profile profile,
    long seed,
    Optional<Integer> reps,
    int leastRuns,
    Optional<Duration> budget,
    int warmupPasses,
    Optional<Duration> turnLength,
    Host host,
    List<Trial> trials,
    List<Implementation> implementations,
    Set<Implementation> trusted,
    List<Meta.Grown> grown,
    List<String> notes,
    Optional<Double> gatePct,
    boolean failOnUnclear,
    Optional<Double> stepNanos,
    Optional<String> rival,
    Optional<Meta.Shard> shard,
    Optional<Suite> suite) {

  /** Rivals are the trials that differ only in their implementation. */
  public static List<List<Trial>> rivalsAmong(List<Trial> trials) {
    return grouped(trials, trial -> trial.cell().on(""));
  }

  public static <T> List<List<T>> grouped(List<T> items, Function<T, ?> key) {
    return new ArrayList<>(
        items.stream()
            .collect(groupingBy(key, LinkedHashMap::new, toCollection(ArrayList::new)))
            .values());
  }

  public List<Program> programs() {
    return Trial.programsOf(trials);
  }

  /** The trials of variants whose base is measured too. */
  public List<Trial> variants() {
    Set<Cell> cells = trials.stream().map(Trial::cell).collect(toSet());
    return trials.stream()
        .filter(
            trial ->
                trial.implementation().change().isPresent() && cells.contains(trial.baseCell()))
        .toList();
  }

  /** The budget, less the time that tracing has taken. */
  public Optional<Duration> timeToMeasure() {
    return budget.map(all -> all.minusMillis(suite.map(Suite::tracedMs).orElse(0L)));
  }

  public double thresholdPct() {
    return gatePct.orElse(Comparison.DEFAULT_THRESHOLD_PCT);
  }

  /** The length of these rivals' turns, or zero if they run one after another. */
  public Duration turnLengthOf(List<Trial> rivals) {
    List<Demand> demands =
        rivals.stream().filter(trial -> trial.skipReason().isEmpty()).map(Trial::demand).toList();
    boolean fit =
        demands.stream().mapToDouble(Demand::memoryBytes).sum()
                <= Demand.ROOM * (double) host.limits().memoryBytes()
            && (double) demands.stream().mapToLong(Demand::osThreads).sum()
                <= Demand.ROOM * (double) host.limits().threads();
    // Unbroken is always right, and for too few runs to test, checking turns would cost the most.
    boolean isWorthIt =
        !areUnchecked(rivals) || reps.filter(runs -> runs < Shift.LEAST_MATCHES).isEmpty();
    return fit && isWorthIt && rivals.stream().allMatch(Trial::mayTakeTurns)
        ? turnLength.orElse(rivals.getFirst().family().slice())
        : Duration.ZERO;
  }

  /** Whether these rivals must show that turns do not change their figures. */
  public boolean needsTurnCheck(List<Trial> rivals) {
    return areUnchecked(rivals) && turnLengthOf(rivals).isPositive();
  }

  private boolean areUnchecked(List<Trial> rivals) {
    List<Trial> tried = rivals.stream().filter(trial -> trial.skipReason().isEmpty()).toList();
    return turnLength.isEmpty()
        && tried.size() > 1
        && !tried.stream().map(Trial::implementation).allMatch(trusted::contains);
  }

  /** What a user calls one of its cells. */
  public String noun() {
    return suite.isPresent() ? "benchmark" : "cell";
  }
}
