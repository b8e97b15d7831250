//DEPS org.apache.commons:commons-statistics-inference:1.2

package lib.stats;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.MannWhitneyUTest;
import org.apache.commons.statistics.ranking.NaturalRanking;

/** The Mann-Whitney statistic U for two samples of these sizes from one distribution. */
record RankSum(int ours, int theirs) {
  private static final MannWhitneyUTest ONE_SIDED =
      MannWhitneyUTest.withDefaults().with(AlternativeHypothesis.LESS_THAN);

  /** The work grows with the fourth power of the values, and the approximation gets good. */
  private static final int MOST_FOR_EXACT = 40;

  /**
   * The two-sided p of a result in which so many pairs went against the rest. The library takes
   * samples and is exact only without ties, so it is given untied ones with that very U.
   */
  double p(int against) {
    double[] others = IntStream.range(0, theirs).asDoubleStream().toArray();
    double[] placed =
        IntStream.range(0, ours)
            .mapToDouble(i -> Math.clamp(against - i * theirs, 0, theirs) - 1.0 / (i + 2))
            .toArray();
    return Math.min(1, 2 * ONE_SIDED.test(placed, others).getPValue());
  }

  /** The two-sided p of two samples: exact given their ties, or corrected for them if large. */
  static double p(Sample ours, Sample theirs) {
    double[] pooled = DoubleStream.concat(ours.values(), theirs.values()).toArray();
    if (pooled.length > MOST_FOR_EXACT) {
      double p =
          MannWhitneyUTest.withDefaults()
              .test(ours.values().toArray(), theirs.values().toArray())
              .getPValue();
      return Double.isNaN(p) ? 1 : p;
    }
    // Twice the ranks, because tied values share the mean of theirs.
    int[] ranks =
        Arrays.stream(new NaturalRanking().apply(pooled)).mapToInt(r -> (int) (2 * r)).toArray();
    int observed = Arrays.stream(ranks, 0, ours.size()).sum();
    double[] ways = waysToEachSum(ranks, ours.size());
    double below = Arrays.stream(ways, 0, observed + 1).sum();
    double above = Arrays.stream(ways, observed, ways.length).sum();
    return Math.min(1, 2 * Math.min(below, above) / Arrays.stream(ways).sum());
  }

  /** For each sum, in how many ways so many of the ranks add up to it. */
  private static double[] waysToEachSum(int[] ranks, int count) {
    int total = Arrays.stream(ranks).sum();
    double[][] ways = new double[count + 1][total + 1];
    ways[0][0] = 1;
    for (int rank : ranks) {
      for (int taken = count; taken > 0; taken--) {
        for (int sum = rank; sum <= total; sum++) {
          ways[taken][sum] += ways[taken - 1][sum - rank];
        }
      }
    }
    return ways[count];
  }

  /** The most pairs that can go against the rest at this level, or -1 if even none is too many. */
  int critical(double level) {
    int passes = -1;
    int fails = ours * theirs / 2;
    while (fails - passes > 1) {
      int middle = (passes + fails) / 2;
      if (p(middle) <= level) {
        passes = middle;
      } else {
        fails = middle;
      }
    }
    return passes;
  }
}
