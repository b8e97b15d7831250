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
  private static final int FIRST_PAUSES = 8;

  /** Past this the holder has probably lost its CPU, and may need ours. */
  private static final int MOST_PAUSES = 1024;

  private volatile int held;

  protected SpinGuarded() {}

  protected final void enter() {
    if (!HELD.compareAndSet(this, 0, 1)) {
      contend();
    }
  }

  protected final void leave() {
    HELD.setRelease(this, 0);
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding only shortens the wait.
  private void contend() {
    int pauses = FIRST_PAUSES;
    do {
      if (pauses <= MOST_PAUSES) {
        pause(pauses);
        pauses *= 2;
      } else {
        Thread.yield();
      }
    } while (held != 0 || !HELD.compareAndSet(this, 0, 1));
  }

  static void pause(int times) {
    for (int i = 0; i < times; i++) {
      Thread.onSpinWait();
    }
  }
}
