package lib.runner.schedule;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.plan.Trial;
import lib.stats.Looks;
import lib.stats.Sample;
import org.apache.commons.lang3.ObjectUtils;

/** Every cell gets the profile's least runs, and the time that is left goes to the close pairs. */
final class UntilDecided extends StopRule {
  private static final int MOST_RUNS_IN_A_BUDGET = 40;

  /**
   * In {@code all}, every cell plays 3 rounds, and the time of a fourth goes to the close pairs.
   */
  private static final int ROUNDS_OF_ALL = 4;

  UntilDecided(Plan plan) {
    super(plan);
  }

  @Override
  public int leastRuns() {
    return plan.leastRuns();
  }

  @Override
  public int mostRuns(Trial trial) {
    if (runsOnce(trial)) {
      return 1;
    }
    // A higher cap makes early stopping stricter, so it is what the budget allows for one pair.
    long pairMs = 2L * Math.max(1, trial.pace().warmupMs() + trial.pace().measureMs());
    return plan.budget()
        .map(
            all ->
                Math.clamp(
                    all.toMillis() / pairMs, plan.profile().runsAlone, MOST_RUNS_IN_A_BUDGET))
        .orElse(isJudged(trial) ? MOST_RUNS_FOR_A_VERDICT : plan.profile().mostRuns);
  }

  @Override
  Optional<Looks> looksOf(Trial trial) {
    return Optional.of(
        new Looks(isJudged(trial) ? Sample.LEAST_FOR_INTERVAL : leastRuns(trial), mostRuns(trial)));
  }

  @Override
  Due more(History history, Duration spent) {
    List<Trial> inPlay =
        plan.trials().stream()
            .filter(trial -> history.isInPlay(trial) && !runsOnce(trial))
            .toList();
    return new Allotment(this, history, inPlay, limitGiven(history.cost(inPlay)).minus(spent))
        .due();
  }

  /** The budget, or else the profile's limit, given the time of one round. */
  private Duration limitGiven(Duration round) {
    Duration limit = plan.profile().limit;
    return plan.timeToMeasure()
        .orElse(
            plan.profile() == Profile.ALL
                ? ObjectUtils.max(limit, round.multipliedBy(ROUNDS_OF_ALL))
                : limit);
  }

  /** The time until every variant can have a verdict. */
  Duration timeForVerdicts() {
    int matches = matchesForVerdicts();
    return timeFor(trial -> isJudged(trial) ? matches : leastRuns());
  }

  @Override
  public String describe() {
    int most = plan.trials().stream().mapToInt(this::mostRuns).max().orElse(1);
    String runs = "%d to %d runs each, until each pair is decided: ".formatted(leastRuns(), most);
    Duration least = timeFor(_ -> leastRuns());
    if (plan.budget().isPresent()) {
      return runs
          + "at most %s. The first %d take about %s"
              .formatted(Costs.roughly(plan.budget().get()), leastRuns(), Costs.roughly(least));
    }
    Duration limit = ObjectUtils.max(least, limitGiven(timeFor(_ -> 1)));
    // Unless the limit ends it, every cell gets an interval, and close pairs go on to the cap.
    return Stream.of(
            timeFor(_ -> Math.max(leastRuns(), Sample.LEAST_FOR_INTERVAL)), timeFor(this::mostRuns))
        .map(time -> plan.variants().isEmpty() ? ObjectUtils.min(time, limit) : time)
        .map(Costs::roughly)
        .distinct()
        .collect(joining(" to ", runs + "about ", ""));
  }
}
