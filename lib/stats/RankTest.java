//DEPS org.apache.commons:commons-statistics-inference:1.2

package lib.stats;

import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.AlternativeHypothesis;
import org.apache.commons.statistics.inference.MannWhitneyUTest;
import org.apache.commons.statistics.inference.WilcoxonSignedRankTest;

/**
 * A rank test, as a function of how many ratios point against the majority. The library takes
 * samples and is exact only without ties, so each test makes up untied samples with that count.
 */
sealed interface RankTest {
  /** How many ratios it looks at. */
  int ratios();

  /** The two-sided p. */
  double p(int against);

  /** The most ratios that can point the other way at this level, or -1 if even none is too many. */
  default int critical(double level) {
    int passes = -1;
    int fails = ratios() / 2;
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

  /** Wilcoxon's test. Its ratios are the geometric means of every two matches' ratios. */
  record SignedRank(int matches) implements RankTest {
    @Override
    public int ratios() {
      return matches * (matches + 1) / 2;
    }

    @Override
    public double p(int against) {
      double[] signed = new double[matches];
      int left = against;
      for (int rank = matches; rank > 0; rank--) {
        signed[rank - 1] = rank <= left ? rank : -rank;
        left -= rank <= left ? rank : 0;
      }
      var oneSided = WilcoxonSignedRankTest.withDefaults().with(AlternativeHypothesis.LESS_THAN);
      return Math.min(1, 2 * oneSided.test(signed).getPValue());
    }
  }

  /** Mann and Whitney's test. Its ratios are those of every run to every run of the other side. */
  record RankSum(int ours, int theirs) implements RankTest {
    @Override
    public int ratios() {
      return ours * theirs;
    }

    @Override
    public double p(int against) {
      double[] others = IntStream.range(0, theirs).asDoubleStream().toArray();
      double[] placed =
          IntStream.range(0, ours)
              .mapToDouble(i -> Math.clamp(against - i * theirs, 0, theirs) - 1.0 / (i + 2))
              .toArray();
      var oneSided = MannWhitneyUTest.withDefaults().with(AlternativeHypothesis.LESS_THAN);
      return Math.min(1, 2 * oneSided.test(placed, others).getPValue());
    }
  }
}
