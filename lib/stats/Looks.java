package lib.stats;

import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * What it costs to look at a test after every match, and stop when it is significant. The factor is
 * that of the repeated significance test (Siegmund, Sequential Analysis, 1985, chapter 4), for
 * looks at every moment, and so errs on the safe side.
 *
 * @param last the most matches that there could have been, or 0 if there is only one look
 */
public record Looks(int last) {
  private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

  /** The chance of a p this small at any of the looks. */
  double chanceOf(double p) {
    int count = last - Paired.LEAST_MATCHES + 1;
    if (count <= 1 || p == 0) {
      return p;
    }
    double z = NORMAL.inverseSurvivalProbability(Math.min(p, Shift.LEVEL) / 2);
    double factor = 1 + z * z / 2 * Math.log((double) last / Paired.LEAST_MATCHES);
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
