package lib.stats;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/**
 * The verdict on one of several shifts that are judged together.
 *
 * @param p the shift's, after Holm's correction for all of them
 * @param decisive false if no values at all could have made so few runs significant
 * @param runsNeeded about how many runs a side would decide an unclear one, if its ratio held
 */
public record Comparison(
    Shift shift, double p, Verdict verdict, boolean decisive, double runsNeeded) {
  public static final double DEFAULT_THRESHOLD_PCT = 5;

  /** For memory and latency too, faster means better. */
  public enum Verdict {
    SLOWER,
    FASTER,
    UNCLEAR,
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

  /** The same, corrected also for so many shifts that are not known yet, and may show nothing. */
  public static List<Comparison> of(List<Shift> shifts, double thresholdPct, int unknown) {
    double[] rising =
        DoubleStream.concat(
                shifts.stream().filter(Shift::isTested).mapToDouble(Shift::p),
                DoubleStream.generate(() -> 1).limit(unknown))
            .sorted()
            .toArray();
    double threshold = Math.log1p(thresholdPct / 100);
    int leastRuns = leastRuns(shifts.size() + unknown);
    int leastMatches = leastMatches(shifts.size() + unknown);
    List<Comparison> comparisons = new ArrayList<>();
    for (Shift shift : shifts) {
      double p = shift.isTested() ? holm(shift.p(), rising) : Double.NaN;
      Verdict verdict = verdict(shift, p, thresholdPct);
      if (shift.paired().isPresent()) {
        double needed = matchesToDecide(shift.paired().get(), threshold, rising.length);
        boolean decisive = shift.runs() >= leastMatches(rising.length);
        comparisons.add(
            new Comparison(shift, p, verdict, decisive, Math.max(leastMatches, needed)));
      } else {
        double needed = runsToDecide(shift, threshold, rising.length);
        boolean decisive =
            shift.isTested() && canFire(shift.runs(), shift.baseRuns(), rising.length);
        comparisons.add(new Comparison(shift, p, verdict, decisive, Math.max(leastRuns, needed)));
      }
    }
    return comparisons;
  }

  /** The fewest runs a side with which one cell alone, of so many compared, can be significant. */
  public static int leastRuns(int compared) {
    int runs = Sample.LEAST_FOR_INTERVAL;
    while (!canFire(runs, runs, compared)) {
      runs++;
    }
    return runs;
  }

  /** The same for cells that share matches. */
  public static int leastMatches(int compared) {
    int matches = Sample.LEAST_FOR_INTERVAL;
    while (Paired.leastP(matches) * compared > Shift.LEVEL) {
      matches++;
    }
    return matches;
  }

  private static boolean canFire(int runs, int baseRuns, int compared) {
    return new RankSum(runs, baseRuns).p(0) * compared <= Shift.LEVEL;
  }

  private static double holm(double p, double[] rising) {
    double adjusted = 0;
    for (int i = 0; i < rising.length && rising[i] <= p; i++) {
      adjusted = Math.max(adjusted, (rising.length - i) * rising[i]);
    }
    return Math.min(1, adjusted);
  }

  private static Verdict verdict(Shift shift, double p, double thresholdPct) {
    if (p <= Shift.LEVEL && Math.abs(Math.log(shift.ratio())) > Math.log1p(thresholdPct / 100)) {
      return shift.ratio() > 1 ? Verdict.FASTER : Verdict.SLOWER;
    }
    return shift.isWithin(thresholdPct) ? Verdict.SAME : Verdict.UNCLEAR;
  }

  private static double matchesToDecide(Paired paired, double threshold, int compared) {
    double change = Math.abs(paired.mean());
    return change > threshold
        ? paired.matchesToReach(change, Shift.LEVEL / compared)
        : paired.matchesToReach(threshold - change, Shift.LEVEL);
  }

  /**
   * An interval narrows with the square root of the runs, until it clears 1 or fits the threshold.
   */
  private static double runsToDecide(Shift shift, double threshold, int compared) {
    if (!shift.isTested()) {
      return 0;
    }
    double change = Math.abs(Math.log(shift.ratio()));
    double reach = Math.log(shift.high() / shift.low()) / 2;
    double room =
        change > threshold
            ? change * sigmas(Shift.LEVEL) / sigmas(Shift.LEVEL / compared)
            : threshold - change;
    int runs = Math.min(shift.runs(), shift.baseRuns());
    return Math.max(runs + 1, Math.ceil(runs * Math.pow(reach / room, 2)));
  }

  private static double sigmas(double level) {
    return NormalDistribution.of(0, 1).inverseSurvivalProbability(level / 2);
  }
}
