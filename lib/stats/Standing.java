package lib.stats;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import lib.results.Better;

/** Where a cell stands among those that did the same work. */
public enum Standing {
  /** The only one that no rival beats. */
  WINNER,
  /** One of several that no rival beats. */
  TIED,
  BEHIND,
  /** It has no rival, or one of them has too few runs to be compared. */
  UNRANKED;

  /** A smaller lead is within what code layout alone can cause, however tight the runs are. */
  private static final double LEAST_LEAD = 1.02;

  /** The standing of each sample, in the same order. */
  public static List<Standing> of(List<Sample> rivals, Better better) {
    Set<Integer> compared = new HashSet<>();
    Set<Integer> beaten = new HashSet<>();
    for (int one = 0; one < rivals.size(); one++) {
      for (int other = 0; other < one; other++) {
        Lead lead = Lead.of(rivals.get(one), rivals.get(other), better);
        if (!Double.isNaN(lead.p())) {
          compared.addAll(List.of(one, other));
        }
        if (lead.isClear()) {
          beaten.add(lead.ratio() > 1 ? other : one);
        }
      }
    }
    if (compared.size() < rivals.size()) {
      return Collections.nCopies(rivals.size(), UNRANKED);
    }
    int leaders = rivals.size() - beaten.size();
    Standing ofLeaders = leaders == 1 ? WINNER : TIED;
    // Pairs share different matches, so in principle each cell could be beaten by another.
    return IntStream.range(0, rivals.size())
        .mapToObj(one -> leaders > 0 && beaten.contains(one) ? BEHIND : ofLeaders)
        .toList();
  }

  public static boolean beats(Sample one, Sample other, Better better) {
    Lead lead = Lead.of(one, other, better);
    return lead.isClear() && lead.ratio() > 1;
  }

  private record Lead(double ratio, double p) {
    boolean isClear() {
      return p <= Shift.LEVEL && Math.max(ratio, 1 / ratio) >= LEAST_LEAD;
    }

    /** Figures that have no ratio, such as memory that did not grow, still have ranks. */
    static Lead of(Sample one, Sample other, Better better) {
      Shift shift = Shift.of(one, other, better);
      if (shift.isTested() || !one.hasInterval() || !other.hasInterval()) {
        return new Lead(shift.ratio(), shift.p());
      }
      double ratio = one.ratioTo(other, better);
      double bySign = Math.pow(2, Sample.bestFirst(better).compare(other, one));
      return new Lead(Double.isNaN(ratio) ? bySign : ratio, RankSum.p(one, other));
    }
  }

  @Override
  public String toString() {
    return this == UNRANKED ? "" : name().toLowerCase(Locale.ROOT);
  }
}
