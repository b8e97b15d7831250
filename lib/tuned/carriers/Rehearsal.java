package lib.tuned.carriers;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.locks.LockSupport;

/**
 * Sends virtual threads along each way into the scheduler, before a program relies on it.
 *
 * <p>That also loads and links the code on those ways. Later, the stack or the heap may be full, or
 * a virtual thread may hold a monitor that linking needs.
 */
final class Rehearsal {
  /** Counted in sleeps, so that a process which is stopped for a while does not give up. */
  private static final int PATIENCE_MILLIS = 10_000;

  private final Thread.Builder maker = Thread.ofVirtual().inheritInheritableThreadLocals(false);

  // Both are made here: until FirstUse is initialized, no other thread can make one.
  private final Thread parent = maker.unstarted(this::startAndAwaitChild);
  private final Thread child = maker.unstarted(this::sleepAndWakeParent);

  private volatile boolean childRan;
  private volatile boolean passed;

  /** Throws unless both threads run to their end on our carriers. */
  void play(ForkJoinPool facade) {
    parent.start();
    boolean interrupted = false;
    for (int waited = 0; parent.isAlive() && waited < PATIENCE_MILLIS; waited++) {
      if (facade.hasQueuedSubmissions()) {
        // It came by a method that the facade does not override, and would never run.
        break;
      }
      try {
        Thread.sleep(1);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (!passed) {
      throw new UnsupportedOperationException("a virtual thread did not run on trial");
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // A yield is one of the ways.
  private void startAndAwaitChild() {
    Thread.yield();
    child.start();
    while (!childRan) {
      LockSupport.parkNanos(Long.MAX_VALUE);
    }
    passed = JdkHook.currentCarrier() != null;
  }

  private void sleepAndWakeParent() {
    // Twice, as the inbox takes another path at every second task.
    LockSupport.parkNanos(100_000);
    LockSupport.parkNanos(100_000);
    childRan = true;
    LockSupport.unpark(parent);
  }
}
