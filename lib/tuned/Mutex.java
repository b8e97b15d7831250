package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

/**
 * A lock that is not reentrant and not fair, and has no owner to record. So a task that locks it
 * twice waits for ever, and any task may unlock it.
 *
 * <p>It is the three-state mutex of Drepper's "Futexes Are Tricky", with a queue of waiters in
 * place of the kernel's. Unlocking wakes one waiter and forgets the rest: the woken one marks the
 * lock as contended again. Until it runs, the lock works at its uncontended speed.
 */
public final class Mutex extends SpinGuarded implements Lock {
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

  /** A lock between tasks that block in this way. */
  public Mutex(Parking parking) {
    this.parking = Objects.requireNonNull(parking, "parking");
  }

  @Override
  public void lock() {
    if (!tryLock() && !retry()) {
      for (Waiter self = lockOrQueue(); self != null; self = lockOrQueue()) {
        self.awaitUninterruptibly();
      }
    }
  }

  @Override
  public void lockInterruptibly() throws InterruptedException {
    lockWithin(Deadlines.NEVER);
  }

  @Override
  public boolean tryLock() {
    return STATE.compareAndSet(this, FREE, LOCKED);
  }

  @Override
  public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
    return lockWithin(unit.toNanos(timeout));
  }

  /** Throws IllegalMonitorStateException if nobody holds it. */
  @Override
  public void unlock() {
    int before = (int) STATE.getAndSet(this, FREE);
    if (before != LOCKED) {
      wakeOne(before);
    }
  }

  /** Its waiters are signalled in order of arrival, and never wake without a cause. */
  @Override
  public Condition newCondition() {
    return new MutexCondition(this, parking);
  }

  void requireLocked() {
    if (state == FREE) {
      throw notLocked();
    }
  }

  private boolean lockWithin(long nanos) throws InterruptedException {
    if (parking.interrupted()) {
      throw new InterruptedException();
    }
    boolean locked = tryLock();
    if (locked || nanos <= 0) {
      return locked;
    }
    long deadline = Deadlines.after(nanos);
    if (retry()) {
      return true;
    }
    // One that was woken always goes round again, and so marks the lock for those behind it.
    for (Waiter self = lockOrQueue(); self != null; self = lockOrQueue()) {
      if (!waiters.await(self, deadline, this)) {
        return false;
      }
    }
    return true;
  }

  private boolean retry() {
    for (int retry = 0; retry < RETRIES; retry++) {
      pause(PAUSE_NANOS);
      if (state == FREE && tryLock()) {
        return true;
      }
    }
    return false;
  }

  /** Returns null if it got the lock. */
  private @Nullable Waiter lockOrQueue() {
    Waiter self = Waiter.from(parking);
    // Marking and queueing are one step, so an unlock that sees the mark finds the waiter.
    enter();
    boolean locked = (int) STATE.getAndSet(this, CONTENDED) == FREE;
    if (!locked) {
      waiters.add(self);
    }
    leave();
    return locked ? null : self;
  }

  private static IllegalMonitorStateException notLocked() {
    return new IllegalMonitorStateException("the mutex is not locked");
  }

  private void wakeOne(int stateBefore) {
    if (stateBefore == FREE) {
      throw notLocked();
    }
    enter();
    Waiter oldest = waiters.poll();
    leave();
    Waiter.wakeAll(oldest);
  }
}
