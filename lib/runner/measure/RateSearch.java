package lib.runner.measure;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import lib.family.OpenLoop;
import lib.results.Cell;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Plan;
import lib.runner.plan.Rates;
import lib.runner.plan.Trial;
import lib.stats.Load;

/** Looks for one model's highest steady rate that meets the target. */
final class RateSearch extends Search {
  /** It ends when a rate that fails is no more than this times one that passes. */
  private static final double PRECISION = 1.05;

  private static final double LONGEST_STRIDE = 4;

  /** A rate that fails with nothing saturated may have met a stall, and gets so many runs. */
  private static final int RUNS_IF_IN_DOUBT = 3;

  /** How many spoiled runs of one rate are made again. A machine may never be quiet. */
  private static final int MOST_MADE_AGAIN = 2;

  private final Trial search;
  private final Plan plan;
  private final NavigableMap<Long, List<Run>> probes = new TreeMap<>();

  RateSearch(Trial search, Plan plan, History history) {
    this.search = search;
    this.plan = plan;
    history
        .all()
        .filter(run -> isProbe(run.cell()))
        .forEach(
            run -> probes.computeIfAbsent(rateOf(run.cell()), _ -> new ArrayList<>()).add(run));
  }

  @Override
  NavigableSet<Long> tried() {
    return probes.navigableKeySet();
  }

  @Override
  List<Trial> trialsAt(long rate) {
    return List.of(Rates.at(search, rate, plan.host().limits()));
  }

  @Override
  long first() {
    return Rates.first(search);
  }

  @Override
  Optional<Long> between(long passed, long failed) {
    return Optional.of(Math.round(Math.sqrt((double) passed * failed)))
        .filter(_ -> failed > Math.max(passed + 1.0, passed * PRECISION));
  }

  @Override
  int runsAt(long rate, boolean failedFirst) {
    boolean inDoubt =
        failedFirst && load(rate).map(Load::limit).filter(Load.Limit::isNoResource).isPresent();
    return Math.max(plan.effort().reps(), inDoubt ? RUNS_IF_IN_DOUBT : 1);
  }

  @Override
  boolean surelyHolds(long rate) {
    return load(rate).filter(Load::alwaysMeets).isPresent();
  }

  @Override
  boolean surelyFails(long rate) {
    return load(rate).filter(Load::neverMeets).isPresent();
  }

  /** Whether a rate needs another run. A spoiled run is repeated only if the rate missed. */
  @Override
  boolean lacksRuns(long rate, int wanted) {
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
  @Override
  Optional<Long> above(long rate) {
    if (rate >= OpenLoop.MOST_RATE) {
      return Optional.empty();
    }
    double stride =
        Math.clamp(100 / load(rate).orElseThrow().demandPct(), PRECISION, LONGEST_STRIDE);
    return Optional.of(Math.clamp((long) (rate * stride), rate + 1, OpenLoop.MOST_RATE));
  }

  @Override
  Optional<Long> below(long failed) {
    // A script that fails for any other reason than the load would do so at every rate.
    boolean broken =
        runsOf(failed).stream().anyMatch(run -> run.status() == Status.INVALID)
            || (probes.size() > 1 && load(failed).isEmpty());
    if (broken) {
      return Optional.empty();
    }
    return failed > 1
        ? Optional.of(lower(failed))
        : Optional.of(failed).filter(rate -> lacksRuns(rate, plan.effort().reps()));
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

  @Override
  boolean holds(long rate) {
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
        && cell.equals(Rates.at(search, rateOf(cell), plan.host().limits()).cell());
  }

  private static long rateOf(Cell cell) {
    return Long.parseLong(cell.params().getOrDefault(Load.RATE, ""));
  }
}
