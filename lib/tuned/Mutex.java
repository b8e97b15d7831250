package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;

/**
 * A lock that is not reentrant, not fair and not interruptible, and has no owner to record.
 *
 * <p>It is the three-state mutex of Drepper's "Futexes Are Tricky", with a queue of waiters in
 * place of the kernel's. Unlocking wakes one waiter and forgets the rest: the woken one marks the
 * lock as contended again. Until it runs, the lock works at its uncontended speed.
 */
public final class Mutex extends SpinGuarded {
  private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);
  private static final int FREE = 0;
  private static final int LOCKED = 1;
  private static final int CONTENDED = 2;

  /** Tries before waiting in the queue. Higher wastes CPU on a lock that is held for long. */
  private static final int RETRIES = 4;

  /** Lower, and each try takes the cache line from a holder that is about to lock again. */
  private static final int PAUSE_NANOS = 1500;

  private final Parking parking;
  private final WaitQueue waiters = new WaitQueue();
  private volatile int state;

  /** A lock between threads. */
  public Mutex() {
    this(Parking.threads());
  }

  public Mutex(Parking parking) {
    this.parking = Objects.requireNonNull(parking, "parking");
  }

  public void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  public boolean tryLock() {
    return STATE.compareAndSet(this, FREE, LOCKED);
  }

  public void unlock() {
    int before = (int) STATE.getAndSet(this, FREE);
    if (before != LOCKED) {
      wakeOne(before);
    }
  }

  private void contend() {
    for (int retry = 0; retry < RETRIES; retry++) {
      pause(PAUSE_NANOS);
      if (state == FREE && tryLock()) {
        return;
      }
    }
    while (true) {
      Waiter self = Waiter.from(parking);
      // Marking and queueing are one step, so an unlock that sees the mark finds the waiter.
      enter();
      if ((int) STATE.getAndSet(this, CONTENDED) == FREE) {
        leave();
        return;
      }
      waiters.add(self);
      leave();
      self.awaitUninterruptibly();
    }
  }

  private void wakeOne(int stateBefore) {
    if (stateBefore == FREE) {
      throw new IllegalMonitorStateException("the mutex is not locked");
    }
    enter();
    Waiter oldest = waiters.poll();
    leave();
    Waiter.wakeAll(oldest);
  }
}
