package tests.tuned;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Channel;
import lib.tuned.LongChannel;
import lib.tuned.Parking;
import lib.tuned.Waiter;
import org.jetbrains.lincheck.datastructures.Validate;

/** Three threads that must all end, and between them account for 1, 2 and 3, once each. */
public abstract class Race {
  /** Not a constructor reference: Lincheck instruments a class when it sees {@code new}. */
  static final Parking PARKING = () -> new StrictWaiter();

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

    @Override
    protected void resume() {
      resumed = true;
      LockSupport.unpark(thread);
    }
  }
}
