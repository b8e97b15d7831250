package lib.runner.measure;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import lib.runner.plan.Lineup;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.plan.Trial;
import lib.stats.Shift;

/**
 * Measures the cells on fewer threads while there is time, one set of rivals after another. A set
 * is begun only if it can get the matches that a ratio needs.
 */
final class ThreadSweep {
  private ThreadSweep() {}

  /** The rivals that play next. Empty if all have played, or no more fit the time. */
  static List<Trial> next(Plan plan, History history, Duration left) {
    // The cases of a first answer come first.
    List<Trial> swept =
        plan.trials().stream()
            .filter(Trial::ifTimeAllows)
            .sorted(Comparator.comparing(trial -> !Profile.QUICK.hasCase(trial.ofCase().name())))
            .toList();
    for (List<Trial> rivals : Lineup.rivalsAmong(swept)) {
      List<Trial> due =
          rivals.stream()
              .filter(trial -> !history.isRetired(trial))
              .filter(trial -> history.roundsPlayed(trial) < Shift.LEAST_MATCHES)
              .toList();
      boolean begun = rivals.stream().anyMatch(trial -> history.roundsPlayed(trial) > 0);
      Duration cost = history.cost(due).multipliedBy(Shift.LEAST_MATCHES);
      if (!due.isEmpty() && (begun || history.count() == 0 || cost.compareTo(left) <= 0)) {
        return due;
      }
    }
    return List.of();
  }
}
