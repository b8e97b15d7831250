package tests.tuned;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Channel;
import lib.tuned.Deadlines;
import lib.tuned.LongChannel;
import lib.tuned.Parking;
import lib.tuned.Waiter;
import org.jetbrains.lincheck.datastructures.Validate;

/** Three threads that must all end, and between them account for 1, 2 and 3, once each. */
public abstract class Race {
  /** Not a constructor reference: Lincheck instruments a class when it sees {@code new}. */
  static final Parking PARKING = () -> new StrictWaiter();

  /** A wait with this timeout times out, and one with the longer is cancelled. */
  static final Duration TIMES_OUT = Duration.ofHours(1);

  static final Duration IS_CANCELLED = Duration.ofDays(1);

  // Each is written by one thread at a time.
  final List<Long> some = new ArrayList<>();
  final List<Long> others = new ArrayList<>();

  public abstract void first() throws InterruptedException;

  public abstract void second() throws InterruptedException;

  public abstract void third() throws InterruptedException;

  @Validate
  public void validate() {
    List<Long> all = new ArrayList<>(some);
    all.addAll(others);
    if (!sorted(all).equals(List.of(1L, 2L, 3L)) || (keepsOrder() && !sorted(some).equals(some))) {
      throw new IllegalStateException("got " + some + " and " + others);
    }
  }

  /** Whether {@code some} must be in ascending order. */
  boolean keepsOrder() {
    return false;
  }

  static void sendAndClose(LongChannel channel, long... messages) throws InterruptedException {
    for (long message : messages) {
      channel.send(message);
    }
    channel.close();
  }

  synchronized void keep(long message) {
    if (message != 0) {
      others.add(message);
    }
  }

  void drainAll(Storm.Source source) throws InterruptedException {
    long[] batch = new long[2];
    for (int taken = source.drain(batch); taken != Channel.CLOSED; taken = source.drain(batch)) {
      for (int i = 0; i < taken; i++) {
        some.add(batch[i]);
      }
    }
  }

  private static List<Long> sorted(List<Long> numbers) {
    return numbers.stream().sorted().toList();
  }

  /** Like a fiber, it runs again only if it is resumed, so a skipped resume is a hang. */
  private static final class StrictWaiter extends Waiter {
    private final Thread thread = Thread.currentThread();
    private volatile boolean resumed;

    @Override
    public boolean await() {
      if (fallAsleep()) {
        while (!resumed) {
          LockSupport.park();
        }
      }
      return true;
    }

    /** Its time is up at once, so the schedule decides whether a waker comes first. */
    @Override
    protected Ending awaitUntil(long deadline) {
      if (isWoken()) {
        return Ending.WOKEN;
      }
      return deadline - Deadlines.now() > TIMES_OUT.toNanos()
          ? Ending.INTERRUPTED
          : Ending.TIMED_OUT;
    }

    /** Like a fiber's, its cancellation is not the thread's. */
    @Override
    protected void keepInterrupt() {}

    @Override
    protected void resume() {
      resumed = true;
      LockSupport.unpark(thread);
    }
  }
}
