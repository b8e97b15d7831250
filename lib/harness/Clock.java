package lib.harness;

import java.util.concurrent.locks.LockSupport;

/** For work that follows a schedule. */
public final class Clock {
  private Clock() {}

  /** Parks until {@link System#nanoTime} reaches {@code due}, and returns its reading then. */
  public static long sleepUntil(long due) {
    long now = System.nanoTime();
    while (now - due < 0) {
      LockSupport.parkNanos(due - now);
      now = System.nanoTime();
    }
    return now;
  }
}
