package lib.stats;

import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * A sign test that also counts by how much the matches were won. Ranks alone need 6 matches, and 12
 * if one of them met a stall. This needs fewer where the margin is beyond any usual noise.
 *
 * @param spared how many of the matches may fall short of the margin: 0 or 1
 */
record Margin(int matches, int spared) {
  /**
   * The noise that is assumed of one match's log ratio. Matches in turns have 0.05 to 0.18. With
   * more than this, verdicts on under 6 matches raise over 5% false alarms.
   */
  private static final NormalDistribution NOISE = NormalDistribution.of(0, 0.25);

  /**
   * A process may settle in one of two speeds, so identical code loses by any margin this often.
   */
  private static final double LEAST_CHANCE = 0.25;

  /** The two-sided p if the log ratios of all matches but the spared exceed this. */
  double p(double margin) {
    if (!(margin > 0)) {
      return 1;
    }
    double chance = Math.max(LEAST_CHANCE, NOISE.survivalProbability(margin));
    return Math.min(1, factor() * binomialTail().cumulativeProbability(chance));
  }

  /** The least margin with this p, or infinity. */
  double needed(double level) {
    double chance = binomialTail().inverseCumulativeProbability(level / factor());
    return chance < LEAST_CHANCE
        ? Double.POSITIVE_INFINITY
        : Math.max(0, NOISE.inverseSurvivalProbability(chance));
  }

  /** 2 for a two-sided test. Sparing a match tests the same data again, which doubles that. */
  private int factor() {
    return spared == 0 ? 2 : 4;
  }

  private BetaDistribution binomialTail() {
    return BetaDistribution.of(matches - spared, spared + 1);
  }
}
