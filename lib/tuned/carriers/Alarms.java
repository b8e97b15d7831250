package lib.tuned.carriers;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;
import lib.tuned.Timers;

/**
 * The timeouts of virtual threads. Most are cancelled, so each carrier keeps its own, and setting
 * or cancelling one wakes nobody. One thread fires them, so a busy carrier holds up none.
 */
final class Alarms {
  private final Carriers carriers;

  /** When that thread will next look. */
  private final AtomicLong wakesAt = new AtomicLong(Deadlines.NEVER);

  Alarms(Carriers carriers) {
    this.carriers = carriers;
  }

  /** For a carrier between turns. Returns null if there is nothing to cancel. */
  @Nullable
  ScheduledFuture<?> set(Runnable command, long deadline) {
    Carrier carrier = Objects.requireNonNull(JdkHook.currentCarrier());
    Alarm alarm;
    try {
      alarm = new Alarm(carrier.timers, command, deadline);
      carrier.timers.add(alarm);
    } catch (OutOfMemoryError e) {
      // The JDK would lose the thread if this threw, and any wait may end early.
      carrier.queue.add(command);
      return null;
    }
    // Either the thread's next look sees the alarm, or this sees that it would be too late.
    VarHandle.fullFence();
    if (wakeBy(deadline)) {
      LockSupport.unpark(carriers.keeper);
    }
    return alarm;
  }

  /** Fires those that are due, and returns when to come again. */
  long fire() {
    wakesAt.set(Deadlines.NEVER);
    VarHandle.fullFence();
    long now = Deadlines.now();
    for (Carrier carrier : carriers.all()) {
      carrier.timers.fire(now);
      wakeBy(carrier.timers.earliest());
    }
    return wakesAt.get();
  }

  /** Returns whether that is earlier than it was. */
  private boolean wakeBy(long deadline) {
    for (long planned = wakesAt.get(); deadline < planned; planned = wakesAt.get()) {
      if (wakesAt.compareAndSet(planned, deadline)) {
        return true;
      }
    }
    return false;
  }

  /** The JDK only ever cancels it. */
  private static final class Alarm extends Timers.Timer implements ScheduledFuture<Void> {
    private final Timers timers;
    private final Runnable command;

    Alarm(Timers timers, Runnable command, long deadline) {
      super(deadline);
      this.timers = timers;
      this.command = command;
    }

    @Override
    protected void fire() {
      command.run();
    }

    @Override
    public boolean cancel(boolean interrupt) {
      return timers.remove(this);
    }

    @Override
    public long getDelay(TimeUnit unit) {
      throw new UnsupportedOperationException();
    }

    @Override
    public int compareTo(Delayed other) {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean isCancelled() {
      throw new UnsupportedOperationException();
    }

    @Override
    public boolean isDone() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Void get() {
      throw new UnsupportedOperationException();
    }

    @Override
    public Void get(long timeout, TimeUnit unit) {
      throw new UnsupportedOperationException();
    }
  }
}
