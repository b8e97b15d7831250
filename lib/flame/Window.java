package lib.flame;

/** The part of a run that a graph shows, in Unix milliseconds. */
public record Window(long fromMs, long toMs) {
  /**
   * What certainly lies within a reply's {@code timed_ms}. Those are rounded down, so warm-up may
   * have gone on in the first of them.
   */
  public static Window ofTimedPasses(long[] timedMs) {
    return new Window(timedMs[0] + 1, timedMs[1]);
  }
}
