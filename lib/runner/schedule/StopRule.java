package lib.runner.schedule;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import lib.results.Cell;
import lib.results.Meta;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Comparison;
import lib.stats.Looks;

/** How many runs each cell gets, and how long that takes. Nothing else in the runner decides it. */
public abstract sealed class StopRule permits FixedRuns, UntilDecided, Screening {
  /** The most runs of a variant and its base, which they get while their verdict is unclear. */
  static final int MOST_RUNS_FOR_A_VERDICT = 20;

  final Plan plan;
  private final Set<Cell> judged = new HashSet<>();
  private final boolean runsRestOnce;

  /** Who plays next, and the runs and the time that are expected from here on, with theirs. */
  record Due(List<Trial> trials, int runs, Duration time) {
    static final Due NONE = new Due(List.of(), 0, Duration.ZERO);
  }

  StopRule(Plan plan) {
    this.plan = plan;
    plan.variants().forEach(variant -> judged.addAll(List.of(variant.cell(), variant.baseCell())));
    runsRestOnce =
        plan.suite().isPresent()
            && plan.implementations().stream().anyMatch(one -> one.change().isPresent());
  }

  public static StopRule of(Plan plan) {
    if (plan.reps().isPresent()) {
      return new FixedRuns(plan);
    }
    UntilDecided all = new UntilDecided(plan);
    // With one set of rivals, a first look has nothing to choose among, so it must save much more.
    Duration needed =
        all.timeForVerdicts()
            .dividedBy(Plan.rivalsAmong(plan.variants()).size() > 1 ? 2 : 3)
            .multipliedBy(2);
    boolean isShort =
        !plan.variants().isEmpty()
            && plan.timeToMeasure().filter(time -> time.compareTo(needed) < 0).isPresent();
    return isShort ? new Screening(plan) : all;
  }

  /** The runs that every cell gets, as far as a budget allows. */
  public abstract int leastRuns();

  public abstract int mostRuns(Trial trial);

  /** After how many of its runs measuring can stop, if the results decide that. */
  abstract Optional<Looks> looksOf(Trial trial);

  /** Who plays once all have their least runs. */
  abstract Due more(History history, Duration spent);

  /** Such as {@code 3 to 12 runs each: about 2 min}. */
  public abstract String describe();

  /** Refuses a budget in which a gate could judge too little. */
  public void requireTime() {}

  public List<String> notes() {
    return List.of();
  }

  /** Whether the next match of these rivals is a short one, on which no verdict rests. */
  boolean isFirstLook(List<Trial> rivals, History history) {
    return false;
  }

  final int leastRuns(Trial trial) {
    return runsOnce(trial) ? 1 : leastRuns();
  }

  /** Whether it is a variant or a base. */
  final boolean isJudged(Trial trial) {
    return judged.contains(trial.cell());
  }

  /** Whether it is a benchmark with no counterpart, which runs only to show that it works. */
  final boolean runsOnce(Trial trial) {
    return runsRestOnce && !isJudged(trial);
  }

  final int verdicts() {
    return plan.variants().stream().mapToInt(Trial::scores).sum()
        + plan.shard().map(Meta.Shard::variantsElsewhere).orElse(0);
  }

  /** The fewest matches in which every verdict is possible. */
  final int matchesForVerdicts() {
    return Comparison.leastMatches(verdicts(), plan.thresholdPct());
  }

  /** A guess at the time of so many runs of each trial, with the checks of their turns. */
  final Duration timeFor(ToIntFunction<Trial> runs) {
    Duration time = Duration.ZERO;
    for (List<Trial> rivals : Plan.rivalsAmong(plan.trials())) {
      time = time.plus(Costs.ofCheck(plan, rivals));
      for (Trial trial : rivals) {
        time =
            time.plus(
                trial
                    .expectedDuration()
                    .multipliedBy(runsOnce(trial) ? 1 : runs.applyAsInt(trial)));
      }
    }
    return time;
  }
}
