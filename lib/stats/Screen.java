package lib.stats;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import lib.results.Better;
import lib.results.Figure;

/**
 * What the first looks at many pairs show. A loss is a log ratio, and is above 0 if a pair looks
 * worse.
 */
public final class Screen {
  /** With fewer pairs, their first looks say little of the noise. */
  private static final int LEAST_TO_TELL_NOISE = 10;

  private static final double USUAL_NOISE = 0.05;
  private static final double LEAST_NOISE = 0.02;

  /** Turns a median distance into the standard deviation of normal noise. */
  private static final double DEVIATIONS_IN_A_MEDIAN = 1.4826;

  /** Nine in ten readings fall short of the truth by less than this many deviations. */
  private static final double NINE_IN_TEN = 1.28;

  private static final double DEVIATIONS_BEYOND_DOUBT = 3;

  private final double threshold;
  private final double noise;

  public Screen(List<Judge.Sides> pairs, double thresholdPct) {
    threshold = Shift.logOf(thresholdPct);
    Sample first =
        Sample.of(pairs.stream().flatMapToDouble(pair -> Arrays.stream(losses(pair)).limit(1)));
    double middle = first.median();
    double spread =
        DEVIATIONS_IN_A_MEDIAN
            * Sample.of(first.values().map(loss -> Math.abs(loss - middle))).median();
    noise = first.size() < LEAST_TO_TELL_NOISE ? USUAL_NOISE : Math.max(LEAST_NOISE, spread);
  }

  /**
   * The mean over all its matches, or 0 if it has none. A counter whose share of the score has
   * moved counts as a loss of that much, since work that fails looks like a gain.
   */
  public static double lossOf(Judge.Sides pair) {
    DoubleStream moves =
        Counters.sharesIn(pair.cell().withFirstLooks())
            .mapToDouble(
                share ->
                    Math.abs(mean(byMatch(pair, new Figure(share), (own, base) -> own - base))));
    return moves.reduce(mean(losses(pair)), Math::max);
  }

  /** Whether it is worth more matches before the pairs that look fine are. */
  public boolean isSuspect(Judge.Sides pair) {
    return lossOf(pair) > threshold / 2;
  }

  /** Whether it looks so much worse that it must not pass without being confirmed. */
  boolean isAlarming(Judge.Sides pair) {
    return lossOf(pair)
        > threshold + DEVIATIONS_BEYOND_DOUBT * noise / Math.sqrt(Math.max(1, losses(pair).length));
  }

  /** The slowdown that would, 9 times in 10, have looked worse than all of these screened pairs. */
  public double caughtPct(List<Judge.Sides> screened) {
    double worst = screened.stream().mapToDouble(Screen::lossOf).reduce(threshold, Math::max);
    return 100 * Math.expm1(worst + NINE_IN_TEN * noise);
  }

  private static double[] losses(Judge.Sides pair) {
    Entrant.Criterion criterion = pair.cell().criterion();
    double sign = criterion.better() == Better.HIGHER ? -1 : 1;
    return byMatch(pair, criterion.figure(), (own, base) -> sign * Shift.logRatio(own, base));
  }

  private static double[] byMatch(Judge.Sides pair, Figure figure, DoubleBinaryOperator against) {
    return Sample.of(pair.cell().withFirstLooks(), figure::in)
        .byRound(Sample.of(pair.base().withFirstLooks(), figure::in), against);
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElse(0);
  }
}
