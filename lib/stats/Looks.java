package lib.stats;

import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * What it costs to look at a test after every match, and stop when it is significant. The factor is
 * that of the repeated significance test (Siegmund, Sequential Analysis, 1985, chapter 4), for
 * looks at every moment, and so errs on the safe side.
 *
 * @param first the fewest matches after which measuring could stop
 * @param last the most that there could have been
 */
public record Looks(int first, int last) {
  /** For a number of matches that was fixed beforehand. */
  public static final Looks ONE = new Looks(0, 0);

  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  /** Those of a pair, which shares only the matches that both played. */
  Looks sharedWith(Looks other) {
    return new Looks(Math.min(first, other.first), Math.min(last, other.last));
  }

  /** The chance of a p this small at any of the looks. */
  double chanceOf(double p) {
    int count = last - first + 1;
    if (first <= 0 || count <= 1 || p == 0) {
      return p;
    }
    double z = NORMAL.inverseSurvivalProbability(Math.min(p, Shift.LEVEL) / 2);
    double factor = 1 + z * z / 2 * Math.log((double) last / first);
    return Math.min(1, p * Math.min(count, factor));
  }

  /** The level at each look that keeps the chance of any false alarm at {@code overall}. */
  double levelFor(double overall) {
    double level = overall;
    // The factor changes so slowly that each step gains most of a digit.
    for (int step = 0; step < 12; step++) {
      level *= overall / chanceOf(level);
    }
    return level;
  }
}
