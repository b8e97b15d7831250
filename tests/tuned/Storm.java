package tests.tuned;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import lib.harness.Task;
import lib.tuned.Channel;
import lib.tuned.LongChannel;
import lib.tuned.Mutex;
import lib.tuned.Parking;
import lib.tuned.Select;
import lib.tuned.Send;

/**
 * A seeded tangle of senders, receivers and selects over a few channels, with one lock. Some keep
 * timing out and trying again. A lost wake-up shows as a task that never ends.
 */
final class Storm {
  private static final int[] CAPACITIES = {0, 1, 2, 7, 100, Channel.UNBOUNDED};
  private static final int MESSAGES_EACH = 300;

  private final Random random;
  private final Executor executor;
  private final Runnable disturbance;
  private final Mutex mutex;
  private final List<LongChannel> channels = new ArrayList<>();
  private final List<CompletableFuture<Void>> tasks = new ArrayList<>();
  private final int senders;
  private final int[] deliveries;

  /** A plain field, so that it comes out short if the lock admits two. */
  private int delivered;

  /** Tasks run {@code disturbance} now and then, inside the lock too. */
  Storm(long seed, Executor executor, Supplier<Parking> parking, Runnable disturbance) {
    this.random = new Random(seed);
    this.executor = executor;
    this.disturbance = disturbance;
    this.mutex = new Mutex(parking.get());
    for (int left = random.nextInt(1, 4); left > 0; left--) {
      channels.add(new LongChannel(CAPACITIES[random.nextInt(CAPACITIES.length)], parking.get()));
    }
    senders = random.nextInt(1, 6);
    deliveries = new int[senders * MESSAGES_EACH];
  }

  void deliversEveryMessageOnceAndInOrder() {
    // Without a receiver of its own, a channel depends on the selects.
    for (LongChannel channel : channels) {
      for (int left = random.nextInt(3); left > 0; left--) {
        List<Source> ways =
            List.of(
                channel::drain,
                into -> receiveOne(channel, into),
                impatiently((into, timeout) -> channel.drain(into, timeout)));
        receive(ways.get(random.nextInt(ways.size())));
      }
    }
    for (int left = random.nextInt(1, 3); left > 0; left--) {
      Select<long[]> select = new Select<>(channels);
      receive(random.nextBoolean() ? select::drain : impatiently(select::drain));
    }
    AtomicInteger sending = new AtomicInteger(senders);
    for (int sender = 0; sender < senders; sender++) {
      send(sender, channels.get(sender % channels.size()), sending);
    }
    assertThat(CompletableFuture.allOf(tasks.toArray(CompletableFuture[]::new)))
        .succeedsWithin(Background.PATIENCE_SECONDS, SECONDS);
    assertThat(deliveries).containsOnly(1);
    assertThat(delivered).isEqualTo(deliveries.length);
  }

  interface Source {
    int drain(long[] into) throws InterruptedException;
  }

  private interface TimedSource {
    int drain(long[] into, Duration timeout) throws InterruptedException;
  }

  private Source impatiently(TimedSource source) {
    Random own = new Random(random.nextLong());
    return into -> {
      int taken = 0;
      while (taken == 0) {
        taken = source.drain(into, moment(own));
      }
      return taken;
    };
  }

  /** About as long as a hand-off takes, so that the two race. */
  static Duration moment(Random own) {
    return Duration.ofNanos(1L << own.nextInt(8, 18));
  }

  /** A select offers its message twice, so a second claim would deliver it twice. */
  private static void sendSomehow(LongChannel channel, long message, Random own)
      throws InterruptedException {
    List<Send> twice = List.of(channel.sending(message), channel.sending(message));
    boolean sent =
        switch (own.nextInt(4)) {
          case 0 -> channel.send(message, moment(own));
          case 1 -> Select.sendOne(twice, moment(own)).isPresent();
          default -> false;
        };
    if (!sent) {
      channel.send(message);
    }
  }

  private static int receiveOne(LongChannel channel, long[] into) throws InterruptedException {
    into[0] = channel.receive(-1);
    return into[0] < 0 ? Channel.CLOSED : 1;
  }

  private void send(int sender, LongChannel channel, AtomicInteger sending) {
    Random own = new Random(random.nextLong());
    start(
        () -> {
          for (int i = 0; i < MESSAGES_EACH; i++) {
            sendSomehow(channel, sender * MESSAGES_EACH + i, own);
            maybeDisturb(own);
          }
          if (sending.decrementAndGet() == 0) {
            channels.forEach(Channel::close);
          }
        });
  }

  private void receive(Source source) {
    Random own = new Random(random.nextLong());
    long[] batch = new long[random.nextInt(1, 9)];
    long[] latest = new long[senders];
    Arrays.fill(latest, -1);
    start(
        () -> {
          for (int taken = source.drain(batch); taken > 0; taken = source.drain(batch)) {
            for (long message : Arrays.copyOf(batch, taken)) {
              int sender = (int) message / MESSAGES_EACH;
              assertThat(message).isGreaterThan(latest[sender]);
              latest[sender] = message;
              record((int) message, own);
            }
          }
        });
  }

  private void record(int message, Random own) throws InterruptedException {
    if (own.nextBoolean() || !mutex.tryLock(moment(own).toNanos(), TimeUnit.NANOSECONDS)) {
      mutex.lock();
    }
    int before = delivered;
    maybeDisturb(own);
    deliveries[message]++;
    delivered = before + 1;
    mutex.unlock();
  }

  private void maybeDisturb(Random own) {
    if (own.nextInt(50) == 0) {
      disturbance.run();
    }
  }

  private void start(Task task) {
    tasks.add(CompletableFuture.runAsync(Task.orFail(task), executor));
  }
}
