package lib.runner.schedule;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Looks;

/** {@code --reps}: the same runs for every cell. A gate gets those that its test needs. */
final class FixedRuns extends StopRule {
  private final int asked;
  private final int needed;

  FixedRuns(Plan plan) {
    super(plan);
    asked = plan.reps().orElseThrow();
    needed = plan.variants().isEmpty() ? asked : Math.max(asked, matchesForVerdicts());
  }

  @Override
  public int leastRuns() {
    return plan.gatePct().isPresent() ? needed : asked;
  }

  @Override
  public int mostRuns(Trial trial) {
    return leastRuns(trial);
  }

  @Override
  Optional<Looks> looksOf(Trial trial) {
    return Optional.of(new Looks(1, 1)).filter(_ -> runsOnce(trial));
  }

  @Override
  Due more(History history, Duration spent) {
    return Due.NONE;
  }

  @Override
  public String describe() {
    return "%d %s each: about %s"
        .formatted(
            leastRuns(),
            leastRuns() == 1 ? "run" : "runs",
            Costs.roughly(timeFor(_ -> leastRuns())));
  }

  @Override
  public List<String> notes() {
    String need =
        "%d %s %d runs of each side"
            .formatted(verdicts(), verdicts() == 1 ? "verdict takes" : "verdicts take", needed);
    if (needed == asked) {
      return List.of();
    }
    return List.of(
        plan.gatePct().isPresent()
            ? "raised --reps from %d to %d, so that the gate can fire: %s"
                .formatted(asked, needed, need)
            : need + ": --reps " + needed);
  }
}
