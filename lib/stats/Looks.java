package lib.stats;

import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * Corrects a test for being repeated after every match. Each repetition is a look. As in Haybittle
 * and Peto's rule, only strong evidence stops measuring early, and most of the allowed chance of a
 * false alarm is kept for the final verdict.
 *
 * @param first the fewest matches after which measuring could stop
 * @param last the most matches that could have been played
 * @param early true for the decision to stop early, false for the final verdict
 */
public record Looks(int first, int last, boolean early) {
  /** For a number of matches that was fixed beforehand. */
  public static final Looks ONE = new Looks(0, 0);

  /** The share of the false-alarm rate spent on stopping early. Most close pairs run to the end. */
  private static final double EARLY_SHARE = 0.2;

  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  public Looks(int first, int last) {
    this(first, last, false);
  }

  /** The looks of a pair of cells, which covers only the matches that both played. */
  Looks sharedWith(Looks other, boolean toStop) {
    return new Looks(Math.min(first, other.first), Math.min(last, other.last), toStop);
  }

  /**
   * The looks for the final verdict. Intervals use them too: stopping at "same" is no false alarm.
   */
  Looks atEnd() {
    return new Looks(first, last);
  }

  /** The p of a single look, corrected for the others. */
  double corrected(double p) {
    if (first <= 0 || last <= first || p == 0) {
      return p;
    }
    return Math.min(1, early ? atAnyLook(p) / EARLY_SHARE : p / (1 - EARLY_SHARE));
  }

  /** The level at one look that keeps the chance of any false alarm at {@code overall}. */
  double levelFor(double overall) {
    double level = overall;
    // Fixed-point iteration. Each step gains almost one digit.
    for (int step = 0; step < 12; step++) {
      level *= overall / corrected(level);
    }
    return level;
  }

  /**
   * The repeated significance test (Siegmund, Sequential Analysis, 1985, chapter 4). It assumes
   * continuous looks, so it is conservative.
   */
  private double atAnyLook(double p) {
    double z = NORMAL.inverseSurvivalProbability(Math.min(p, Shift.LEVEL) / 2);
    return p * Math.min(last - first + 1, 1 + z * z / 2 * Math.log((double) last / first));
  }
}
