package lib.tuned.carriers;

import java.lang.invoke.MethodHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/**
 * Polls the sockets that virtual threads wait to read. Under load, a carrier that has run dry does
 * it, and no thread has to be woken. Otherwise a thread of its own blocks in the poll.
 */
final class Sockets {
  /** Events that come so close are left to the carriers. Higher costs CPU under a light load. */
  private static final long BUSY_GAP_NANOS = 100_000;

  /** The longest that a socket goes unpolled while carriers compute. Lower costs CPU. */
  private static final long STAND_BY_NANOS = 250_000;

  private final Idlers idlers;
  private final Thread thread = new Thread(null, this::backUp, "handoff-poller", 0, false);

  /** Held while polling, and until there is a poller. Nobody waits for it. */
  private final AtomicBoolean held = new AtomicBoolean(true);

  /** Takes a timeout in milliseconds, unparks the readers, and returns how many. */
  private @Nullable MethodHandle poller;

  private volatile long leftToCarriersUntil;
  private volatile boolean standingBy;

  Sockets(Idlers idlers) {
    this.idlers = idlers;
  }

  void start(MethodHandle jdkPoller) {
    poller = jdkPoller;
    held.set(false);
    thread.setDaemon(true);
    thread.start();
  }

  /** For a carrier between turns. Returns whether it has put a thread into its queue. */
  boolean poll() {
    if (held.get() || !held.compareAndSet(false, true)) {
      return false;
    }
    boolean any = pollAndRelease(0) > 0;
    if (any) {
      leftToCarriersUntil = Deadlines.now() + STAND_BY_NANOS;
    }
    return any;
  }

  /** Says that a carrier has stopped polling. */
  void handBack() {
    if (standingBy) {
      leftToCarriersUntil = 0;
      standingBy = false;
      LockSupport.unpark(thread);
    }
  }

  private void backUp() {
    while (true) {
      Thread.interrupted();
      // Set first: either this sees that the last carrier sleeps, or that carrier sees this.
      standingBy = true;
      long now = Deadlines.now();
      long left = leftToCarriersUntil - now;
      if (left > 0 && idlers.anyAwake()) {
        LockSupport.parkNanos(left);
      } else if (held.compareAndSet(false, true)) {
        standingBy = false;
        pollAndRelease(-1);
        long then = Deadlines.now();
        leftToCarriersUntil = then - now < BUSY_GAP_NANOS ? then + STAND_BY_NANOS : 0;
      } else {
        LockSupport.parkNanos(STAND_BY_NANOS);
      }
    }
  }

  private int pollAndRelease(int timeoutMillis) {
    try {
      return (int) Objects.requireNonNull(poller).invokeExact(timeoutMillis);
    } catch (Throwable e) {
      // The JDK's pollers do no more. Ending here would leave every socket waiting for ever.
      thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
      return 0;
    } finally {
      held.set(false);
    }
  }
}
