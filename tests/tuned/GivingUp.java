package tests.tuned;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import lib.tuned.Deadlines;
import lib.tuned.LongChannel;
import lib.tuned.Mutex;
import lib.tuned.Select;

/** The {@link Race}s in which a wait is given up just as a peer completes it. */
public final class GivingUp {
  private GivingUp() {}

  public static class TimeoutsAgainstSends extends Race {
    private final LongChannel channel = new LongChannel(0, PARKING);

    @Override
    public void first() throws InterruptedException {
      keep(channel.send(1, TIMES_OUT) ? 0 : 1);
      keep(channel.send(2, TIMES_OUT) ? 0 : 2);
    }

    @Override
    public void second() throws InterruptedException {
      long[] batch = new long[2];
      channel.drain(batch, TIMES_OUT);
      keep(batch[0]);
      keep(batch[1]);
      keep(channel.tryReceive(0));
    }

    @Override
    public void third() throws InterruptedException {
      keep(channel.send(3, TIMES_OUT) ? 0 : 3);
    }
  }

  public static class CancelsAgainstClose extends Race {
    private final LongChannel channel = new LongChannel(1, PARKING);

    @Override
    public void first() {
      for (long message = 1; message <= 3; message++) {
        try {
          channel.send(message, IS_CANCELLED);
        } catch (InterruptedException | IllegalStateException unsent) {
          keep(message);
        }
      }
    }

    @Override
    public void second() {
      long[] one = new long[1];
      try {
        channel.drain(one, IS_CANCELLED);
        keep(one[0]);
      } catch (InterruptedException cancelled) {
        // It has taken nothing, which the validation checks.
      }
    }

    @Override
    public void third() throws InterruptedException {
      channel.close();
      drainAll(channel::drain);
    }
  }

  public static class SelectsThatSend extends Race {
    private final LongChannel left = new LongChannel(0, PARKING);
    private final LongChannel right = new LongChannel(0, PARKING);

    @Override
    public void first() throws InterruptedException {
      keep(
          Select.sendOne(List.of(left.sending(1), right.sending(1)), TIMES_OUT).isPresent()
              ? 0
              : 1);
      Select.sendOne(List.of(left.sending(2), right.sending(2)), Duration.ofNanos(Deadlines.NEVER));
      sendAndClose(right, 3);
      left.close();
    }

    @Override
    public void second() throws InterruptedException {
      drainAll(new Select<>(List.of(right))::drain);
    }

    @Override
    public void third() throws InterruptedException {
      keep(left.receive(0));
    }
  }

  public static class MutexWithTimeouts extends Race {
    private final Mutex mutex = new Mutex(PARKING);
    private final Condition changed = mutex.newCondition();
    private long visits;

    @Override
    public void first() throws InterruptedException {
      if (!mutex.tryLock(TIMES_OUT.toNanos(), TimeUnit.NANOSECONDS)) {
        mutex.lock();
      }
      visitAndUnlock();
    }

    @Override
    public void second() throws InterruptedException {
      mutex.lock();
      changed.awaitNanos(TIMES_OUT.toNanos());
      visitAndUnlock();
    }

    @Override
    public void third() throws InterruptedException {
      mutex.lock();
      while (visits == 0) {
        changed.await();
      }
      visitAndUnlock();
    }

    private void visitAndUnlock() {
      some.add(++visits);
      changed.signal();
      mutex.unlock();
    }
  }
}
