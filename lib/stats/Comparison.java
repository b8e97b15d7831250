package lib.stats;

import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.TDistribution;

/**
 * The verdict on one of several shifts that are judged together.
 *
 * @param p the shift's p after Holm's correction
 * @param compared the number of shifts that the correction covers
 */
public record Comparison(Shift shift, double p, double thresholdPct, int compared) {
  public static final double DEFAULT_THRESHOLD_PCT = 5;

  /** A rank test's efficiency relative to Student's t, under normal noise. */
  private static final double EFFICIENCY = 3 / Math.PI;

  /** For memory and latency too, faster means better. */
  public enum Verdict {
    SLOWER,
    /** The two sides' counters show that they did different work. */
    INCOMPARABLE,
    FASTER,
    UNCLEAR,
    /** A first look showed no regression, and the time went to other pairs. */
    SCREENED,
    SAME;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The verdicts in the order of the shifts. A change of 5% is a ratio beyond 1.05 or 1 / 1.05. */
  public static List<Comparison> of(List<Shift> shifts, double thresholdPct) {
    return of(shifts, thresholdPct, 0);
  }

  /** Also corrects for {@code unknown} further shifts, which are assumed to have a p of 1. */
  static List<Comparison> of(List<Shift> shifts, double thresholdPct, int unknown) {
    double[] rising =
        DoubleStream.concat(
                shifts.stream().filter(Shift::isTested).mapToDouble(Shift::p),
                DoubleStream.generate(() -> 1).limit(unknown))
            .sorted()
            .toArray();
    int compared = Math.max(1, rising.length);
    return shifts.stream()
        .map(shift -> new Comparison(shift, holm(shift.p(), rising), thresholdPct, compared))
        .toList();
  }

  private static double holm(double p, double[] rising) {
    double adjusted = p;
    for (int i = 0; i < rising.length && rising[i] <= p; i++) {
      adjusted = Math.max(adjusted, (rising.length - i) * rising[i]);
    }
    return Math.min(1, adjusted);
  }

  public Verdict verdict() {
    if (p <= Shift.LEVEL && change() > threshold()) {
      return shift.ratio() > 1 ? Verdict.FASTER : Verdict.SLOWER;
    }
    return shift.isWithin(thresholdPct) ? Verdict.SAME : Verdict.UNCLEAR;
  }

  Comparison reversed() {
    return new Comparison(shift.reversed(), p, thresholdPct, compared);
  }

  /** Whether it is unclear because there are too few runs for any result to be significant. */
  public boolean isBlind() {
    int runs = Math.min(shift.runs(), shift.baseRuns());
    return verdict() == Verdict.UNCLEAR
        && (!shift.isTested()
            || runs < Sample.LEAST_FOR_INTERVAL
            || !canFire(
                runs, Double.POSITIVE_INFINITY, shift.looks().levelFor(Shift.LEVEL / compared)));
  }

  /** The fewest matches in which any change past the threshold can be significant. */
  public static int leastMatches(int compared, double thresholdPct) {
    double margin = Shift.logOf(thresholdPct);
    return (int)
        least(Sample.LEAST_FOR_INTERVAL, n -> bestPairedP(n, margin) * compared <= Shift.LEVEL);
  }

  /** The fewest runs a side with which this pair can be significant, among so many pairs. */
  public int leastRuns(int pairs) {
    return (int)
        least(Sample.LEAST_FOR_INTERVAL, n -> canFire(n, threshold(), Shift.LEVEL / pairs));
  }

  /** Estimates the runs a side that would decide an unclear pair, if its ratio and noise stay. */
  public double runsNeeded() {
    boolean differs = change() > threshold() || !shift.isTested();
    double room = differs ? change() : threshold() - change();
    double level =
        differs
            ? shift.looks().levelFor(Shift.LEVEL / compared)
            : shift.looks().atEnd().levelFor(Shift.LEVEL);
    int runs = Math.min(shift.runs(), shift.baseRuns());
    int fewest =
        differs && shift.paired() ? runs + 1 : Math.max(runs + 1, Sample.LEAST_FOR_INTERVAL);
    // The weakest of a few matches has about half the margin of their middle one.
    return least(fewest, n -> canFire(n, room / 2, level) && !(reach(n, level) > room));
  }

  private boolean canFire(int runs, double margin, double level) {
    double p = shift.paired() ? bestPairedP(runs, margin) : new RankTest.RankSum(runs, runs).p(0);
    return p <= level;
  }

  /** The p if one side wins every match by this log ratio. */
  private static double bestPairedP(int matches, double margin) {
    return new Margin(matches, 0).p(Math.max(Double.MIN_NORMAL, margin));
  }

  /** Half the width that the interval would have, on logarithms. */
  private double reach(int runs, double level) {

    double t = TDistribution.of(runs - 1).inverseSurvivalProbability(level / 2);
    return t * shift.deviation() / Math.sqrt(EFFICIENCY * runs);
  }

  /** The first count that is enough, or infinity if none up to {@link Shift#MOST_RUNS} is. */
  private static double least(int from, IntPredicate isEnough) {
    // The steps grow, since only a small count needs to be exact.
    return IntStream.iterate(from, n -> n <= Shift.MOST_RUNS, n -> n + 1 + n / 40)
        .filter(isEnough)
        .asDoubleStream()
        .findFirst()
        .orElse(Double.POSITIVE_INFINITY);
  }

  private double change() {
    return Math.abs(Math.log(shift.ratio()));
  }

  private double threshold() {
    return Shift.logOf(thresholdPct);
  }
}
