package lib.stats;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.results.Gap;
import lib.results.Run;

/**
 * The states that the gaps between two CPUs show. A hypervisor may move the CPUs apart, which slows
 * a hand-off between cores and leaves one within a core alone. The usual state is that of the
 * median gap, by time.
 */
public final class MachineStates {
  /** Readings of one state differ by up to about a third, and those of two by twice or more. */
  private static final double APART = 1.6;

  private final NavigableMap<Long, Double> msByGap = new TreeMap<>();
  private final NavigableMap<Long, Double> timedMsByGap = new TreeMap<>();

  public static MachineStates of(Collection<Run> runs) {
    MachineStates states = new MachineStates();
    runs.stream()
        .flatMap(run -> Stream.ofNullable(run.inMatch().gaps()))
        .flatMap(List::stream)
        .forEach(states::add);
    return states;
  }

  public static boolean areOneState(double oneNs, double otherNs) {
    return Math.max(oneNs, otherNs) <= APART * Math.min(oneNs, otherNs);
  }

  public void add(Gap gap) {
    msByGap.merge(Math.round(gap.ns()), gap.ms(), Double::sum);
    if (!gap.putOff()) {
      timedMsByGap.merge(Math.round(gap.ns()), gap.ms(), Double::sum);
    }
  }

  /** True until there is a first reading. */
  public boolean isUsual(double ns) {
    return msByGap.isEmpty() || areOneState(ns, usualNs());
  }

  /** NaN without readings. */
  public double usualNs() {
    return median(msByGap);
  }

  /** The median of the gaps that are not usual. NaN if all are. */
  public double otherNs() {
    return median(others(msByGap));
  }

  /** The share of the time in which the machine was not in its usual state. */
  public double otherShare() {
    return total(others(msByGap)) / total(msByGap);
  }

  /** The same for the time of the turns alone, which are put off only for so long. */
  public double otherShareOfTurns() {
    return total(others(timedMsByGap)) / total(timedMsByGap);
  }

  private NavigableMap<Long, Double> others(NavigableMap<Long, Double> all) {
    double usual = usualNs();
    NavigableMap<Long, Double> others = new TreeMap<>(all);
    others.keySet().removeIf(ns -> areOneState((double) ns, usual));
    return others;
  }

  private static double median(NavigableMap<Long, Double> ms) {
    double left = total(ms) / 2;
    for (Map.Entry<Long, Double> gap : ms.entrySet()) {
      left -= gap.getValue();
      if (left <= 0) {
        return (double) gap.getKey();
      }
    }
    return Double.NaN;
  }

  private static double total(Map<Long, Double> ms) {
    return ms.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
