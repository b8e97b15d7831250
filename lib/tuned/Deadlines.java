package lib.tuned;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Deadlines as nanoseconds on a clock that starts near 0, so that they compare as numbers. */
public final class Deadlines {
  /** The deadline of a wait that has no timeout, and the length of that wait. */
  public static final long NEVER = Long.MAX_VALUE;

  private static final long ORIGIN = System.nanoTime();

  private Deadlines() {}

  /** The present reading of the clock. */
  public static long now() {
    return System.nanoTime() - ORIGIN;
  }

  /** The deadline that is so far away. One beyond the clock's range is {@link #NEVER}. */
  public static long after(long nanos) {
    return nanos > NEVER / 2 ? NEVER : now() + Math.max(0, nanos);
  }

  /** The timeout in nanoseconds, or the nearest that a long holds. */
  public static long nanosOf(Duration timeout) {
    return TimeUnit.NANOSECONDS.convert(timeout);
  }
}
