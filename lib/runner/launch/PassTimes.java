package lib.runner.launch;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Keeps the pass times of a tiny size from swelling a line of {@code raw.jsonl}. */
public final class PassTimes {
  /** More than a run has when its passes take 5 ms, as the profiles' sizes are meant to. */
  static final int LONGEST = 1000;

  private PassTimes() {}

  /** A longer series becomes its first pass, the cold one, then the means of equal groups. */
  public static long[] shortened(long[] times) {
    if (times.length <= LONGEST) {
      return times;
    }
    return IntStream.range(0, LONGEST)
        .mapToLong(
            group ->
                Math.round(mean(times, start(group, times.length), start(group + 1, times.length))))
        .toArray();
  }

  static double mean(long[] times, int from, int to) {
    return Arrays.stream(times, from, to).asDoubleStream().average().orElseThrow();
  }

  private static int start(int group, int length) {
    return group == 0 ? 0 : 1 + (int) ((group - 1L) * (length - 1) / (LONGEST - 1));
  }
}
