package lib.report.model;

import java.util.Comparator;
import java.util.List;
import lib.stats.Comparison;
import lib.stats.Shift;

/**
 * How many times better one implementation is than another over several cases: the geometric mean
 * of the cases' ratios, with a 95% interval for these cases, and not for others like them.
 *
 * @param pairs a pair for each case, the worst first
 */
public record MeanRatio(double ratio, double low, double high, List<JudgedPair> pairs) {
  /** The cases' errors are independent, so on logarithms each arm adds up in squares. */
  public static MeanRatio of(List<JudgedPair> pairs) {
    double sum = 0;
    double below = 0;
    double above = 0;
    for (JudgedPair pair : pairs) {
      Shift shift = pair.shift();
      sum += Math.log(shift.ratio());
      below = Math.hypot(below, Math.log(shift.ratio() / shift.low()));
      above = Math.hypot(above, Math.log(shift.high() / shift.ratio()));
    }
    int cases = pairs.size();
    return new MeanRatio(
        Math.exp(sum / cases),
        Math.exp((sum - below) / cases),
        Math.exp((sum + above) / cases),
        pairs.stream().sorted(Comparator.comparingDouble(pair -> pair.shift().ratio())).toList());
  }

  /** The cases with this verdict. */
  public List<String> cases(Comparison.Verdict verdict) {
    return pairs.stream()
        .filter(pair -> pair.is(verdict))
        .map(pair -> pair.pair().ofCase().name())
        .toList();
  }
}
