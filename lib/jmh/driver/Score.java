package lib.jmh.driver;

import java.util.Map;

/** Turns JMH's score, in any mode and unit, into operations a second of all its threads. */
public final class Score {
  private static final Map<String, Double> SECONDS =
      Map.of(
          "ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "hr", 3600.0, "day", 86_400.0);

  private Score() {}

  /**
   * NaN if the unit is none of JMH's. A throughput is already a sum, and a time is one thread's.
   */
  public static double perSecond(double score, String unit, int threads) {
    return unit.startsWith("ops/")
        ? score / SECONDS.getOrDefault(unit.substring("ops/".length()), Double.NaN)
        : threads / (score * SECONDS.getOrDefault(unit.replaceFirst("/op$", ""), Double.NaN));
  }
}
