package lib.stats;

import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * How many times better one implementation is than another over several cases: the geometric mean
 * of the cases' ratios, with a 95% interval that covers the noise of these cases only.
 */
public record Mean(double ratio, double low, double high, int cases) {
  /**
   * A case counts once, however many sizes or swept values it has. A ratio of 0 or infinity has no
   * mean, and is left out.
   */
  public static Optional<Mean> of(Collection<List<Shift>> byCase) {
    double sum = 0;
    double below = 0;
    double above = 0;
    int cases = 0;
    for (List<Shift> ofCase : byCase) {
      List<Shift> shifts =
          ofCase.stream().filter(shift -> Double.isFinite(Math.log(shift.ratio()))).toList();
      cases += shifts.isEmpty() ? 0 : 1;
      for (Shift shift : shifts) {
        sum += Math.log(shift.ratio()) / shifts.size();
        // The errors are independent, so on logarithms each side of the interval adds up in
        // squares.
        below = Math.hypot(below, Math.log(shift.ratio() / shift.low()) / shifts.size());
        above = Math.hypot(above, Math.log(shift.high() / shift.ratio()) / shifts.size());
      }
    }
    return cases == 0
        ? Optional.empty()
        : Optional.of(
            new Mean(
                Math.exp(sum / cases),
                Math.exp((sum - below) / cases),
                Math.exp((sum + above) / cases),
                cases));
  }

  /** Whether its interval leaves out 1, and it is past the usual threshold. */
  public boolean differs() {
    return (low > 1 || high < 1)
        && Math.abs(Math.log(ratio)) > Shift.logOf(Comparison.DEFAULT_THRESHOLD_PCT);
  }
}
