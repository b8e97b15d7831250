package lib.stats;

import java.util.Arrays;
import java.util.Optional;
import lib.results.Better;

/**
 * How many times better one sample is than another, with a 95% interval and a p. What there are too
 * few values for is NaN.
 *
 * @param paired present if the two shared enough matches, which {@code runs} then counts
 */
public record Shift(
    double ratio,
    double low,
    double high,
    double p,
    int runs,
    int baseRuns,
    Optional<Paired> paired) {
  /** Without matches every pair of values is looked at, which for many more takes too long. */
  public static final int MOST_RUNS = 1000;

  public static final double LEVEL = 0.05;

  public Shift(double ratio, double low, double high, double p, int runs, int baseRuns) {
    this(ratio, low, high, p, runs, baseRuns, Optional.empty());
  }

  public static Shift of(Sample changed, Sample base, Better better) {
    if (!(changed.min() > 0 && base.min() > 0)) {
      return untested(Double.NaN, changed, base);
    }
    Sample above = better == Better.HIGHER ? changed : base;
    Sample below = better == Better.HIGHER ? base : changed;
    double[] ratios = above.ratiosByRound(below);
    if (ratios.length >= Paired.LEAST_MATCHES) {
      return withinMatches(Paired.of(ratios, above.looks().sharedWith(below.looks())));
    }
    if (Math.max(changed.size(), base.size()) > MOST_RUNS) {
      return untested(changed.ratioTo(base, better), changed, base);
    }
    return acrossRuns(above, below, changed, base);
  }

  public boolean isTested() {
    return !Double.isNaN(p);
  }

  /** Whether the whole interval is within so many percent of 1, on enough runs to trust it. */
  public boolean isWithin(double thresholdPct) {
    double threshold = Math.log1p(thresholdPct / 100);
    return Math.log(low) >= -threshold
        && Math.log(high) <= threshold
        && runs >= Sample.LEAST_FOR_INTERVAL;
  }

  /** With the stricter p and interval that it takes to stop measuring before the end. */
  public Shift early() {
    return paired.map(Paired::early).map(Shift::withinMatches).orElse(this);
  }

  /** The geometric mean of the ratios. */
  public static Shift withinMatches(Paired paired) {
    double reach = paired.reach();
    return new Shift(
        Math.exp(paired.mean()),
        Math.exp(paired.mean() - reach),
        Math.exp(paired.mean() + reach),
        paired.p(),
        paired.matches(),
        paired.matches(),
        Optional.of(paired));
  }

  /** The Hodges-Lehmann estimate on logarithms, and the Mann-Whitney p. */
  private static Shift acrossRuns(Sample above, Sample below, Sample changed, Sample base) {
    double[] ratios =
        above.values().flatMap(one -> below.values().map(other -> one / other)).toArray();
    Arrays.sort(ratios);
    int pairs = ratios.length;
    double ratio = Math.sqrt(ratios[(pairs - 1) / 2] * ratios[pairs / 2]);
    if (!changed.hasInterval() || !base.hasInterval()) {
      return untested(ratio, changed, base);
    }
    int cut = new RankSum(changed.size(), base.size()).critical(LEVEL);
    double p = RankSum.p(changed, base);
    return new Shift(ratio, ratios[cut], ratios[pairs - 1 - cut], p, changed.size(), base.size());
  }

  private static Shift untested(double ratio, Sample changed, Sample base) {
    return new Shift(ratio, Double.NaN, Double.NaN, Double.NaN, changed.size(), base.size());
  }
}
