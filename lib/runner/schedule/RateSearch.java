package lib.runner.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.family.OpenLoop;
import lib.results.Cell;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Rates;
import lib.runner.plan.Trial;
import lib.stats.Load;

/**
 * Looks for one model's highest steady rate that meets the target. It brackets that rate, halves
 * the bracket, and repeats the runs around the answer. Each probe is a cell of its own.
 */
final class RateSearch {
  /** It ends when a rate that fails is no more than this times one that passes. */
  private static final double PRECISION = 1.05;

  private static final double LONGEST_STRIDE = 4;

  /** A rate that fails with nothing saturated may have met a stall, and gets so many runs. */
  private static final int RUNS_IF_IN_DOUBT = 3;

  /** How many spoiled runs of one rate are made again. A machine may never be quiet. */
  private static final int MOST_MADE_AGAIN = 2;

  private final Trial search;
  private final int leastRuns;
  private final NavigableMap<Long, List<Run>> probes = new TreeMap<>();

  RateSearch(Trial search, int leastRuns, History history) {
    this.search = search;
    this.leastRuns = leastRuns;
    history
        .all()
        .filter(run -> isProbe(run.cell()))
        .forEach(
            run -> probes.computeIfAbsent(rateOf(run.cell()), _ -> new ArrayList<>()).add(run));
  }

  /** The probe to run next, unless the search is over. */
  Optional<Trial> next() {
    return nextRate().map(search::at);
  }

  /** The probe at the lowest rate above the answer. */
  Optional<Trial> firstFailed() {
    return Optional.ofNullable(probes.higherKey(highestHeld())).map(search::at);
  }

  private long highestHeld() {
    return probes.descendingKeySet().stream().filter(this::holds).findFirst().orElse(0L);
  }

  private Optional<Long> nextRate() {
    if (probes.isEmpty()) {
      return Optional.of(Rates.first(search));
    }
    long held = highestHeld();
    Long failed = probes.higherKey(held);
    if (failed == null) {
      return above(held);
    } else if (lacksRuns(failed, 1)) {
      return Optional.of(failed);
    } else if (held == 0) {
      return below(failed);
    } else if ((double) failed > Math.max((double) held + 1, (double) held * PRECISION)) {
      return Optional.of(Math.round(Math.sqrt((double) held * (double) failed)));
    }
    boolean inDoubt = load(failed).map(Load::limit).filter(Load.Limit::isNoResource).isPresent();
    if (lacksRuns(failed, Math.max(leastRuns, inDoubt ? RUNS_IF_IN_DOUBT : 1))) {
      return Optional.of(failed);
    }
    // The answer, and the two ends of its range.
    return Stream.of(
            Optional.of(held),
            firstAmong(probes.headMap(held, true).descendingKeySet(), Load::alwaysMeets),
            firstAmong(probes.tailMap(failed, true).keySet(), Load::neverMeets))
        .flatMap(Optional::stream)
        .filter(rate -> lacksRuns(rate, leastRuns))
        .findFirst();
  }

  private Optional<Long> firstAmong(Set<Long> rates, Predicate<Load> test) {
    return rates.stream().filter(rate -> load(rate).filter(test).isPresent()).findFirst();
  }

  /** Whether a rate needs another run. A spoiled run is repeated only if the rate missed. */
  private boolean lacksRuns(long rate, int wanted) {
    int made = runsOf(rate).size();
    return load(rate)
        .filter(
            load ->
                made < wanted
                    || (load.unspoiled().size() < wanted
                        && made < wanted + MOST_MADE_AGAIN
                        && load.wasEverMissed()))
        .isPresent();
  }

  /** The next rate to try above one that passed: where its busiest resource would be full. */
  private Optional<Long> above(long rate) {
    if (rate >= OpenLoop.MOST_RATE) {
      return Optional.empty();
    }
    double stride =
        Math.clamp(100 / load(rate).orElseThrow().demandPct(), PRECISION, LONGEST_STRIDE);
    return Optional.of(Math.clamp((long) (rate * stride), rate + 1, OpenLoop.MOST_RATE));
  }

  private Optional<Long> below(long failed) {
    // A script that fails for any other reason than the load would do so at every rate.
    boolean broken =
        runsOf(failed).stream().anyMatch(run -> run.status() == Status.INVALID)
            || (probes.size() > 1 && load(failed).isEmpty());
    if (broken) {
      return Optional.empty();
    }
    return failed > 1
        ? Optional.of(lower(failed))
        : Optional.of(failed).filter(rate -> lacksRuns(rate, leastRuns));
  }

  /** The next rate to try below one that failed: just under what it completed, if saturated. */
  private long lower(long rate) {
    double share =
        load(rate)
            .filter(load -> load.limit() != Load.Limit.NONE)
            .map(
                load ->
                    Math.min(0.96 * load.metric("completed_per_s") / rate, 96 / load.demandPct()))
            .filter(Double::isFinite)
            .orElse(0.0);
    double least = probes.size() == 1 ? 0.6 : 1 / LONGEST_STRIDE;
    double most = Math.max(least, Math.pow(PRECISION, -Math.pow(2, probes.size() - 1)));
    return Math.clamp((long) Math.ceil(rate * Math.clamp(share, least, most)), 1, rate - 1);
  }

  private boolean holds(long rate) {
    return load(rate).filter(Load::meets).isPresent();
  }

  /** Empty if a run at this rate gave no sample. */
  private Optional<Load> load(long rate) {
    return Optional.of(runsOf(rate))
        .filter(runs -> runs.stream().allMatch(run -> run.status() == Status.OK))
        .map(runs -> new Load(runs, search.work().nanos(Load.TARGET)));
  }

  private List<Run> runsOf(long rate) {
    return probes.getOrDefault(rate, List.of());
  }

  private boolean isProbe(Cell cell) {
    return cell.params().getOrDefault(Load.RATE, "").matches("\\d+")
        && cell.equals(search.at(rateOf(cell)).cell());
  }

  private static long rateOf(Cell cell) {
    return Long.parseLong(cell.params().getOrDefault(Load.RATE, ""));
  }
}
