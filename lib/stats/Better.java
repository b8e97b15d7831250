package lib.stats;

import java.util.Comparator;

/** Which way a figure is better. */
public enum Better {
  HIGHER,
  LOWER;

  /** A smaller lead is within what code layout alone can cause, however tight the runs are. */
  private static final double LEAST_LEAD = 1.02;

  /** How many times better one median is than another, or NaN unless both are positive. */
  public double ratio(Sample one, Sample other) {
    if (!(one.median() > 0 && other.median() > 0)) {
      return Double.NaN;
    }
    return this == HIGHER ? one.median() / other.median() : other.median() / one.median();
  }

  /** Whether one interval is wholly on the better side of the other, with a lead of 2% or more. */
  public boolean clears(Sample one, Sample other) {
    Sample above = this == HIGHER ? one : other;
    Sample below = this == HIGHER ? other : one;
    return above.low() > below.high() && above.median() >= LEAST_LEAD * below.median();
  }

  public Comparator<Sample> bestFirst() {
    Comparator<Sample> rising = Comparator.comparingDouble(Sample::median);
    return this == HIGHER ? rising.reversed() : rising;
  }
}
