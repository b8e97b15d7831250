package lib.runner.plan;

import java.time.Duration;
import java.util.Locale;
import lib.stats.Sample;
import lib.stats.Shift;

/** How long a run is timed and how many are made. {@link ProfileTable} says of what. */
public enum Profile {
  SMOKE(0, 1, 1, 1, Duration.ZERO),
  // The limits leave time for the runner's start and for the reports.
  QUICK(200, Shift.LEAST_MATCHES, 6, 12, Duration.ofSeconds(110)),
  FULL(200, Sample.LEAST_FOR_INTERVAL, 10, 16, Duration.ofSeconds(29 * 60 + 20)),
  ALL(200, Shift.LEAST_MATCHES, 10, 16, Duration.ofMinutes(35));

  /** For the shipped cases that it lists. Most of their error lies between processes. */
  final int measureMs;

  public final int leastRuns;

  /** For a cell with no rival, since no verdict can end its measuring. */
  public final int runsAlone;

  public final int mostRuns;

  /** After this, only the least runs are made. */
  public final Duration limit;

  Profile(int measureMs, int leastRuns, int runsAlone, int mostRuns, Duration limit) {
    this.measureMs = measureMs;
    this.leastRuns = leastRuns;
    this.runsAlone = runsAlone;
    this.mostRuns = mostRuns;
    this.limit = limit;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
