package lib.tuned.carriers;

import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Deadlines;
import lib.tuned.Timers;

/**
 * The timeouts of virtual threads. Most are cancelled, so each carrier keeps its own, and setting
 * or cancelling one wakes nobody. One thread fires them, so a busy carrier holds up none.
 */
final class Alarms {
  private final Carriers carriers;
  private final Thread thread = new Thread(null, this::keepTime, "handoff-timers", 0, false);

  /** When that thread will next look. */
  private final AtomicLong wakesAt = new AtomicLong(Deadlines.NEVER);

  Alarms(Carriers carriers) {
    this.carriers = carriers;
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  /** For a carrier between turns. */
  ScheduledFuture<?> set(Runnable command, long deadline) {
    Alarm alarm =
        new Alarm(Objects.requireNonNull(JdkHook.currentCarrier()).timers, command, deadline);
    alarm.timers.add(alarm);
    // Either the thread's next look sees the alarm, or this sees that it would be too late.
    VarHandle.fullFence();
    if (deadline < wakesAt.get() && deadline < wakesAt.getAndAccumulate(deadline, Math::min)) {
      LockSupport.unpark(thread);
    }
    return alarm;
  }

  private void keepTime() {
    while (true) {
      wakesAt.set(Deadlines.NEVER);
      VarHandle.fullFence();
      long now = Deadlines.now();
      long earliest = Deadlines.NEVER;
      for (Carrier carrier : carriers.all()) {
        fire(carrier.timers, now);
        earliest = Math.min(earliest, carrier.timers.earliest());
      }
      Thread.interrupted();
      LockSupport.parkNanos(wakesAt.accumulateAndGet(earliest, Math::min) - Deadlines.now());
    }
  }

  private static void fire(Timers timers, long now) {
    try {
      timers.fire(now);
    } catch (OutOfMemoryError e) {
      // Ending here would leave every later sleep waiting for ever.
    }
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
