package lib.stats;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.TDistribution;

/** Student's t on the logarithms of ratios, one from each match that two cells shared. */
public record Paired(int matches, double mean, double deviation, Looks looks) {
  /** With two, the spread of the ratios is anyone's guess. */
  public static final int LEAST_MATCHES = 3;

  public static Paired of(double[] ratios, Looks looks) {
    double[] logs = Arrays.stream(ratios).map(Math::log).toArray();
    double mean = Arrays.stream(logs).average().orElseThrow();
    double squares = Arrays.stream(logs).map(log -> (log - mean) * (log - mean)).sum();
    return new Paired(logs.length, mean, Math.sqrt(squares / (logs.length - 1)), looks);
  }

  /**
   * No p is less than this. A process may settle in one of two modes, and then identical programs
   * fall on the same opposite sides in every match with this chance, however large t is.
   */
  static double leastP(int matches) {
    return 2 * Math.pow(4, -matches);
  }

  public double p() {
    double t = mean == 0 ? 0 : Math.abs(mean) / deviation * Math.sqrt(matches);
    double once = 2 * TDistribution.of(matches - 1).survivalProbability(t);
    return Math.max(leastP(matches), looks.corrected(once));
  }

  Paired early() {
    return new Paired(matches, mean, deviation, new Looks(looks.first(), looks.last(), true));
  }

  /** Half the width of the 95% interval. */
  double reach() {
    return reach(matches, looks.levelFor(Shift.LEVEL));
  }

  /** The fewest matches, and more than there are, at which the reach would be this small. */
  double matchesToReach(double room, double level) {
    double atEachLook = looks.levelFor(level);
    if (reach(Shift.MOST_RUNS, atEachLook) > room) {
      return Double.POSITIVE_INFINITY;
    }
    int tooFew = matches;
    int enough = Math.max(Shift.MOST_RUNS, matches + 1);
    while (enough - tooFew > 1) {
      int middle = (tooFew + enough) / 2;
      if (reach(middle, atEachLook) <= room) {
        enough = middle;
      } else {
        tooFew = middle;
      }
    }
    return enough;
  }

  /** About how many matches would show which is ahead, or that both are within the threshold. */
  public double matchesToPlace(double thresholdPct) {
    double change = Math.abs(mean);
    return matchesToReach(Math.max(change, Math.log1p(thresholdPct / 100) - change), Shift.LEVEL);
  }

  private double reach(int count, double level) {
    double t = TDistribution.of(count - 1).inverseSurvivalProbability(level / 2);
    return t * deviation / Math.sqrt(count);
  }
}
