package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * State behind a test-and-test-and-set lock with exponential backoff (Anderson, "The Performance of
 * Spin Lock Alternatives for Shared-Memory Multiprocessors", 1990).
 *
 * <p>Nobody sleeps on it, so leaving is a plain store, where a ReentrantLock needs a fence. In
 * return its holder must never block or wake anyone. It is a superclass so that the lock shares a
 * cache line with what it guards.
 */
public abstract class SpinGuarded {
  private static final VarHandle HELD = Handles.field(MethodHandles.lookup(), "held", int.class);

  /** Lower, and two busy CPUs trade the cache line at every message. Higher adds latency. */
  private static final int FIRST_PAUSE_NANOS = 200;

  /** Past this the holder has probably lost its CPU, and may need ours. */
  private static final int LONGEST_PAUSE_NANOS = 25_600;

  private volatile int held;

  /** State that is not locked. */
  protected SpinGuarded() {}

  /** Takes the lock, with the order of a volatile read and write. */
  protected final void enter() {
    if (!HELD.compareAndSet(this, 0, 1)) {
      contend();
    }
  }

  /** Gives up the lock, with release order. */
  protected final void leave() {
    HELD.setRelease(this, 0);
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding only shortens the wait.
  private void contend() {
    int nanos = FIRST_PAUSE_NANOS;
    do {
      if (nanos <= LONGEST_PAUSE_NANOS) {
        pause(nanos);
        nanos *= 2;
      } else {
        Thread.yield();
      }
    } while (held != 0 || !HELD.compareAndSet(this, 0, 1));
  }

  /**
   * Goes by the clock, since a spin hint takes from 1 to 140 cycles, depending on the CPU. The
   * count ends it where the clock is coarse or stands still.
   */
  static void pause(int nanos) {
    long start = System.nanoTime();
    for (int spins = 0; spins < nanos && System.nanoTime() - start < nanos; spins++) {
      Thread.onSpinWait();
    }
  }
}
