package lib.runner.schedule;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;

/** Guesses at times, and their words. */
public final class Costs {
  private Costs() {}

  /**
   * The check of turns throws away at least one match, in which the rivals run one after another.
   */
  static Duration ofCheck(Plan plan, List<Trial> rivals) {
    return plan.needsTurnCheck(rivals) ? sum(rivals, Trial::expectedAlone) : Duration.ZERO;
  }

  static <T> Duration sum(List<T> items, Function<T, Duration> time) {
    return items.stream().map(time).reduce(Duration.ZERO, Duration::plus);
  }

  public static String roughly(Duration time) {
    long minutes = Math.round((double) time.toSeconds() / 60);
    if (time.toSeconds() < 100) {
      return Math.max(1, time.toSeconds()) + " s";
    }
    return minutes < 100 ? minutes + " min" : "%.1f h".formatted((double) minutes / 60);
  }
}
