package lib.jmh.driver;

import java.util.Map;

/** A unit of JMH's scores: a throughput such as {@code ops/s}, or a time such as {@code ns/op}. */
public record ScoreUnit(String text) {
  /** kotlinx-benchmark writes a second as "sec". */
  private static final Map<String, Double> SECONDS =
      Map.of(
          "ns", 1e-9, "us", 1e-6, "ms", 1e-3, "s", 1.0, "sec", 1.0, "min", 60.0, "hr", 3600.0,
          "day", 86_400.0);

  /** That of a counter of the type {@code EVENTS}. */
  public static final String EVENTS = "#";

  /** What precedes a secondary result's name among a run's metrics. Each is a number a second. */
  public static final String MEMBER = "member.";

  public static final String COUNTER = "counter.";
  public static final String EVENT_COUNTER = "events.";

  public boolean isThroughput() {
    return text.startsWith("ops/");
  }

  /** Its unit of time, such as {@code ns}. */
  public String time() {
    return text.replaceFirst("^ops/|/op$", "");
  }

  /** A score as operations a second. NaN if the unit is none of JMH's. */
  public double rateOf(double score) {
    double seconds = SECONDS.getOrDefault(time(), Double.NaN);
    return isThroughput() ? score / seconds : 1 / (score * seconds);
  }

  public double scoreOf(double rate) {
    return isThroughput() ? rate / rateOf(1) : rateOf(1) / rate;
  }
}
