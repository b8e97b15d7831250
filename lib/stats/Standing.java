package lib.stats;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import lib.results.Better;

/** Where a cell stands among those that did the same work. */
public enum Standing {
  /** The best, and it clears every other. */
  WINNER,
  /** The best or one that it does not clear. */
  TIED,
  BEHIND,
  /** It has no rival, or one of them has too few runs for an interval. */
  UNRANKED;

  /** The standing of each sample, in the same order. */
  public static List<Standing> of(List<Sample> rivals, Better better) {
    if (rivals.size() < 2 || !rivals.stream().allMatch(Sample::hasInterval)) {
      return Collections.nCopies(rivals.size(), UNRANKED);
    }
    Sample best = Collections.min(rivals, Sample.bestFirst(better));
    long cleared = rivals.stream().filter(rival -> best.clears(rival, better)).count();
    Standing ofLeaders = cleared == rivals.size() - 1 ? WINNER : TIED;
    return rivals.stream().map(rival -> best.clears(rival, better) ? BEHIND : ofLeaders).toList();
  }

  @Override
  public String toString() {
    return this == UNRANKED ? "" : name().toLowerCase(Locale.ROOT);
  }
}
