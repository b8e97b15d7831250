package lib.stats;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lib.results.Better;

/**
 * How many times better one sample is than another, with a 95% interval and a p. A statistic is NaN
 * if there are too few values for it. Against a figure of 0, the ratio is 0 or infinite.
 *
 * <p>The statistics use the order of the ratios, never their spread. So a worse run can only lower
 * the ratio and its interval, and one stalled run moves them no more than any other loss.
 *
 * @param runs the matches that the two shared if they are {@code paired}, or else its own runs
 * @param deviation the standard deviation of one match's log ratio, to estimate the runs needed
 */
public record Shift(
    double ratio,
    double low,
    double high,
    double p,
    int runs,
    int baseRuns,
    boolean paired,
    double deviation,
    Looks looks) {
  /** With only two matches, identical programs too often have the same winner in both. */
  public static final int LEAST_MATCHES = 3;

  /** The tests look at every pair of values, which takes too long for many more runs. */
  public static final int MOST_RUNS = 1000;

  public static final double LEVEL = 0.05;

  /** Stands for the log ratio against 0. Unlike infinity, it can be averaged with its negative. */
  private static final double BOUNDLESS = 1e6;

  /** The range of the log ratios of all matches, except those that the test spares. */
  private record Bounds(Margin test, double low, double high) {}

  public static Shift of(Sample changed, Sample base, Better better) {
    return of(changed, base, better, false);
  }

  /** {@code toStop} asks for the stricter p that it takes to stop measuring early. */
  static Shift of(Sample changed, Sample base, Better better, boolean toStop) {
    Sample above = better == Better.HIGHER ? changed : base;
    Sample below = better == Better.HIGHER ? base : changed;
    if (changed.isEmpty() || base.isEmpty()) {
      return untested(Double.NaN, changed, base);
    }
    if (Math.max(changed.size(), base.size()) > MOST_RUNS) {
      return untested(logRatio(above.median(), below.median()), changed, base);
    }
    double[] logs = above.byRound(below, Shift::logRatio);
    if (logs.length >= LEAST_MATCHES) {
      return withinMatches(logs, above.looks().sharedWith(below.looks(), toStop));
    }
    return acrossRuns(above.values().toArray(), below.values().toArray(), changed, base);
  }

  /** The shift of two cells, from the log ratio in each match that they shared. */
  public static Shift withinMatches(double[] logRatios, Looks looks) {
    double[] logs = Arrays.stream(logRatios).sorted().toArray();
    int n = logs.length;
    Sample means =
        Sample.of(
            IntStream.range(0, n)
                .boxed()
                .flatMapToDouble(i -> Arrays.stream(logs, i, n).map(log -> (logs[i] + log) / 2)));
    List<Bounds> bounds =
        List.of(
            new Bounds(new Margin(n, 0), logs[0], logs[n - 1]),
            new Bounds(new Margin(n, 1), logs[1], logs[n - 2]));
    Tested tested = test(means, new RankTest.SignedRank(n), bounds, looks);
    // With 3 matches, one stalled match is in half of the pairwise means, so use the median match.
    double centre = n == LEAST_MATCHES ? logs[1] : means.median();
    return new Shift(
        Math.exp(centre), tested.low, tested.high, tested.p, n, n, true, deviation(logs), looks);
  }

  /** Both arrays are in rising order. */
  private static Shift acrossRuns(double[] above, double[] below, Sample changed, Sample base) {
    Sample logs =
        Sample.of(
            Arrays.stream(above)
                .flatMap(one -> Arrays.stream(below).map(other -> logRatio(one, other))));
    if (!changed.hasInterval() || !base.hasInterval()) {
      return untested(logs.median(), changed, base);
    }
    // However the runs are paired up, all but one of the pairs' log ratios lie within these bounds.
    var butOne =
        new Bounds(
            new Margin(Math.min(above.length, below.length), 1),
            worstButOne(above, below),
            -worstButOne(below, above));
    var ranks = new RankTest.RankSum(above.length, below.length);
    Tested tested = test(logs, ranks, List.of(butOne), Looks.ONE);
    double deviation = Math.hypot(deviation(logsOf(above)), deviation(logsOf(below)));
    return new Shift(
        Math.exp(logs.median()),
        tested.low,
        tested.high,
        tested.p,
        changed.size(),
        base.size(),
        false,
        deviation,
        Looks.ONE);
  }

  private record Tested(double low, double high, double p) {}

  /** The interval holds the ratios that neither the ranks nor any margin rules out. */
  private static Tested test(Sample logs, RankTest ranks, List<Bounds> margins, Looks looks) {
    double level = looks.atEnd().levelFor(LEVEL);
    double[] rising = logs.values().toArray();
    int cut = ranks.critical(level);
    double low = cut < 0 ? Double.NEGATIVE_INFINITY : rising[cut];
    double high = cut < 0 ? Double.POSITIVE_INFINITY : rising[rising.length - 1 - cut];
    double lead = Math.abs(logs.values().map(Math::signum).sum());
    double p = ranks.p((int) Math.ceil((rising.length - lead) / 2));
    for (Bounds bounds : margins) {
      double needed = bounds.test.needed(level);
      low = Math.max(low, bounds.low - needed);
      high = Math.min(high, bounds.high + needed);
      p = Math.min(p, bounds.test.p(Math.max(bounds.low, -bounds.high)));
    }
    return new Tested(Math.exp(low), Math.exp(high), looks.corrected(p));
  }

  private static double worstButOne(double[] above, double[] below) {
    int last = below.length - 1;
    return Math.max(logRatio(above[1], below[last]), logRatio(above[0], below[last - 1]));
  }

  /** Above 0 if the first is larger. Counts of errors are often 0, and growth can be negative. */
  static double logRatio(double one, double other) {
    if (Math.signum(one) != Math.signum(other) || one == 0) {
      return Math.signum(one - other) * BOUNDLESS;
    }
    return Math.signum(one) * Math.log(one / other);
  }

  private static double[] logsOf(double[] values) {
    return Arrays.stream(values).map(value -> logRatio(value, values[0])).toArray();
  }

  /** Shamos's estimate, which a stall does not inflate. */
  private static double deviation(double[] logs) {
    DoubleStream gaps =
        IntStream.range(0, logs.length)
            .boxed()
            .flatMapToDouble(i -> Arrays.stream(logs, 0, i).map(log -> Math.abs(logs[i] - log)));
    return 1.048 * Sample.of(gaps).median();
  }

  private static Shift untested(double log, Sample changed, Sample base) {
    double none = Double.NaN;
    return new Shift(
        Math.exp(log), none, none, none, changed.size(), base.size(), false, none, Looks.ONE);
  }

  /** A copy with the ratio, but no interval or p. */
  Shift untested() {
    double none = Double.NaN;
    return new Shift(ratio, none, none, none, runs, baseRuns, paired, none, looks);
  }

  /** The shift of the base against the changed sample. */
  Shift reversed() {
    return new Shift(1 / ratio, 1 / high, 1 / low, p, baseRuns, runs, paired, deviation, looks);
  }

  /** The log ratio of a change by this percentage. */
  static double logOf(double percent) {
    return Math.log1p(percent / 100);
  }

  public boolean isTested() {
    return !Double.isNaN(p);
  }

  /** Whether the whole interval is within so many percent of 1, on enough runs to trust it. */
  boolean isWithin(double thresholdPct) {
    double threshold = logOf(thresholdPct);
    return Math.log(low) >= -threshold
        && Math.log(high) <= threshold
        && runs >= Sample.LEAST_FOR_INTERVAL;
  }
}
