package lib.family;

import java.util.Map;

/**
 * What a run gave, in any language, once its answer is known to be right.
 *
 * @param passNanos the mean time of its timed passes
 */
public record Result(long ops, double passNanos, Map<String, Double> metrics) {
  /** NaN if the run did not record it. */
  public double metric(String name) {
    return metrics.getOrDefault(name, Double.NaN);
  }
}
