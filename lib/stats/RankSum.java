//DEPS org.apache.commons:commons-statistics-inference:1.2

package lib.stats;

import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.MannWhitneyUTest;

/** The Mann-Whitney statistic U for two samples of these sizes from one distribution. */
record RankSum(int ours, int theirs) {
  private static final MannWhitneyUTest ONE_SIDED =
      MannWhitneyUTest.withDefaults().with(AlternativeHypothesis.LESS_THAN);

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
