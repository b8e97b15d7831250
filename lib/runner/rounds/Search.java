package lib.runner.rounds;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import lib.family.OpenLoop;
import lib.results.Cell;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.plan.Rates;
import lib.runner.plan.Trial;
import lib.stats.Load;

/**
 * Looks for one model's highest steady rate that meets the target. Each probe is a cell of its own,
 * and the next follows from the runs so far, as on a resume.
 */
final class Search {
  /** It ends when a rate that fails is no more than this times one that passes. */
  private static final double PRECISION = 1.05;

  private static final double LONGEST_STRIDE = 4;

  /** A rate that fails with nothing saturated may have met a stall, and gets so many runs. */
  private static final int RUNS_IF_IN_DOUBT = 3;

  private final Trial search;
  private final Plan plan;
  private final NavigableMap<Long, List<Run>> probes = new TreeMap<>();

  Search(Trial search, Plan plan, History history) {
    this.search = search;
    this.plan = plan;
    history
        .all()
        .filter(run -> isProbe(run.cell()))
        .forEach(
            run -> probes.computeIfAbsent(rateOf(run.cell()), _ -> new ArrayList<>()).add(run));
  }

  /** The run to make next, unless the search is over. */
  Optional<Trial> next() {
    return nextRate().map(rate -> Rates.at(search, rate, plan.host().limits()));
  }

  private Optional<Long> nextRate() {
    if (probes.isEmpty()) {
      return Optional.of(Rates.first(search));
    }
    long passed = probes.descendingKeySet().stream().filter(this::passes).findFirst().orElse(0L);
    Long failed = probes.higherKey(passed);
    if (failed == null) {
      return passed < OpenLoop.MOST_RATE ? Optional.of(above(passed)) : Optional.empty();
    }
    if (passed == 0) {
      // A script that fails for any other reason than the load would do so at every rate.
      boolean broken =
          runsAt(failed).stream().anyMatch(run -> run.status() == Status.INVALID)
              || (probes.size() > 1 && load(failed).isEmpty());
      return failed == 1 || broken ? Optional.empty() : Optional.of(below(failed));
    }
    if (failed > Math.max(passed + 1.0, passed * PRECISION)) {
      return Optional.of(Math.round(Math.sqrt((double) passed * failed)));
    }
    int runs =
        plan.effort().stopsEarly() && plan.profile() != Profile.FULL ? 1 : plan.effort().reps();
    boolean inDoubt = load(failed).map(Load::limit).filter(Load.Limit::isNoResource).isPresent();
    if (load(failed).isPresent()
        && runsAt(failed).size() < Math.max(runs, inDoubt ? RUNS_IF_IN_DOUBT : 1)) {
      return Optional.of(failed);
    }
    return Optional.of(passed).filter(rate -> runsAt(rate).size() < runs);
  }

  /** Where its busiest resource would be full. */
  private long above(long rate) {
    double stride =
        Math.clamp(100 / load(rate).orElseThrow().demandPct(), PRECISION, LONGEST_STRIDE);
    return Math.clamp((long) (rate * stride), rate + 1, OpenLoop.MOST_RATE);
  }

  /** Just under what it completed, if something was saturated. The first stride is a short one. */
  private long below(long rate) {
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

  private boolean passes(long rate) {
    return load(rate).filter(load -> load.meets(search.work().nanos(Load.TARGET))).isPresent();
  }

  /** Empty if a run at this rate gave no sample. */
  private Optional<Load> load(long rate) {
    return Optional.of(runsAt(rate))
        .filter(runs -> runs.stream().allMatch(run -> run.status() == Status.OK))
        .map(Load::new);
  }

  private List<Run> runsAt(long rate) {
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
