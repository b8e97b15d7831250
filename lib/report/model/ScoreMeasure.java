package lib.report.model;

import java.math.BigDecimal;
import lib.jmh.driver.ScoreUnit;
import lib.results.Metric;
import lib.results.Run;
import lib.results.Score;

/** A JMH benchmark's score, in its own mode and unit. */
public record ScoreMeasure(Score score) implements Measure {
  @Override
  public Metric declaration() {
    ScoreUnit unit = score.unit();
    return unit.isThroughput()
        ? Metric.higherIsBetter("score", unit.text(), unit.text())
        : Metric.lowerIsBetter("score", unit.text(), unit.text());
  }

  @Override
  public double of(Run run) {
    return score.of(run);
  }

  @Override
  public String noun() {
    return score.unit().isThroughput() ? "throughput" : "time";
  }

  /** A score that would begin with many zeros is given in a smaller unit. */
  @Override
  public String format(double value) {
    ScoreUnit unit = score.unit();
    if (!Double.isFinite(value)) {
      return "";
    } else if (unit.isThroughput()) {
      return value > 0 && value < 0.01
          ? Units.count(unit.rateOf(value)) + " ops/s"
          : Units.count(value) + " " + unit.text();
    }
    if (value < 0.01) {
      return Units.time(1e9 / unit.rateOf(value)) + "/op";
    }
    BigDecimal rounded = new BigDecimal(Units.plain(value));
    return (value < 1000 ? rounded.toPlainString() : "%,.0f".formatted(rounded))
        + " "
        + unit.text();
  }
}
