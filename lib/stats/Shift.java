package lib.stats;

import java.util.Arrays;
import lib.results.Better;

/**
 * How many times better one sample is than another: the Hodges-Lehmann estimate on logarithms, with
 * its 95% interval and the Mann-Whitney p. What there are too few values for is NaN.
 */
public record Shift(double ratio, double low, double high, double p, int runs, int baseRuns) {
  /** Every pair of values is looked at, which for many more takes too much memory. */
  public static final int MOST_RUNS = 1000;

  static final double LEVEL = 0.05;

  public static Shift of(Sample changed, Sample base, Better better) {
    double none = Double.NaN;
    if (!(changed.min() > 0 && base.min() > 0)) {
      return new Shift(none, none, none, none, changed.size(), base.size());
    }
    Sample above = better == Better.HIGHER ? changed : base;
    Sample below = better == Better.HIGHER ? base : changed;
    double[] ratios =
        above.values().flatMap(one -> below.values().map(other -> one / other)).sorted().toArray();
    int pairs = ratios.length;
    double ratio = Math.sqrt(ratios[(pairs - 1) / 2] * ratios[pairs / 2]);
    if (!changed.hasInterval() || !base.hasInterval()) {
      return new Shift(ratio, none, none, none, changed.size(), base.size());
    }
    RankSum chance = new RankSum(changed.size(), base.size());
    int cut = chance.critical(LEVEL);
    // A tied pair counts against the difference.
    int against = (int) Arrays.stream(ratios).filter(r -> ratio > 1 ? r <= 1 : r >= 1).count();
    return new Shift(
        ratio,
        ratios[cut],
        ratios[pairs - 1 - cut],
        chance.p(against),
        changed.size(),
        base.size());
  }

  public boolean isTested() {
    return !Double.isNaN(p);
  }
}
