package lib.tuned;

import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;

/** A condition of a {@link Mutex}. A waiter that gives up never uses up a signal. */
final class MutexCondition extends SpinGuarded implements Condition {
  private final Mutex mutex;
  private final Parking parking;
  private final WaitQueue waiters = new WaitQueue();

  MutexCondition(Mutex mutex, Parking parking) {
    this.mutex = mutex;
    this.parking = parking;
  }

  @Override
  public void await() throws InterruptedException {
    leaveUntilSignal(Deadlines.NEVER);
  }

  @Override
  public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
    return leaveUntilSignal(Deadlines.after(unit.toNanos(timeout)));
  }

  @Override
  public long awaitNanos(long nanos) throws InterruptedException {
    long deadline = Deadlines.after(nanos);
    leaveUntilSignal(deadline);
    return Math.min(nanos, deadline - Deadlines.now());
  }

  @Override
  public boolean awaitUntil(Date deadline) throws InterruptedException {
    Duration left = Duration.between(Instant.now(), deadline.toInstant());
    return leaveUntilSignal(Deadlines.after(Deadlines.nanosOf(left)));
  }

  @Override
  public void awaitUninterruptibly() {
    queueAndUnlock().awaitUninterruptibly();
    mutex.lock();
  }

  @Override
  public void signal() {
    mutex.requireLocked();
    enter();
    Waiter oldest = waiters.poll();
    leave();
    Waiter.wakeAll(oldest);
  }

  @Override
  public void signalAll() {
    mutex.requireLocked();
    enter();
    Waiter all = waiters.pollAll();
    leave();
    Waiter.wakeAll(all);
  }

  private boolean leaveUntilSignal(long deadline) throws InterruptedException {
    if (parking.interrupted()) {
      throw new InterruptedException();
    }
    Waiter self = queueAndUnlock();
    try {
      return waiters.await(self, deadline, this);
    } finally {
      mutex.lock();
    }
  }

  private Waiter queueAndUnlock() {
    mutex.requireLocked();
    Waiter self = Waiter.from(parking);
    enter();
    waiters.add(self);
    leave();
    mutex.unlock();
    return self;
  }
}
