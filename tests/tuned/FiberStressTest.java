package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.LongChannel;
import lib.tuned.fibers.Connection;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Listener;
import lib.tuned.fibers.Scheduler;
import lib.tuned.fibers.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;
import tests.support.Slow;

@Timeout(3 * Background.PATIENCE_SECONDS)
@Isolated("Races need CPUs that are free")
@Slow
class FiberStressTest {
  private static final int MORE_THAN_CPUS = Runtime.getRuntime().availableProcessors() + 6;

  @Test
  void oneWorkerLosesNoWakeUp() {
    try (Scheduler scheduler = new Scheduler(1)) {
      storms(100, task -> scheduler.start(task::run), Fiber::yieldNow);
    }
  }

  @Test
  void moreWorkersThanCpusLoseNoWakeUp() {
    try (Scheduler scheduler = new Scheduler(MORE_THAN_CPUS)) {
      storms(300, task -> scheduler.start(task::run), Fiber::yieldNow);
      storms(150, task -> scheduler.start(task::run), FiberStressTest::inviteThieves);
    }
  }

  @Test
  void threadsAndTwoSchedulersShareChannels() {
    try (Scheduler one = new Scheduler(2);
        Scheduler other = new Scheduler(2)) {
      List<Executor> homes =
          List.of(
              task -> one.start(task::run),
              task -> other.start(task::run),
              Thread::startVirtualThread);
      Random random = new Random(1);
      Executor anywhere = task -> homes.get(random.nextInt(homes.size())).execute(task);
      storms(100, anywhere, FiberStressTest::inviteThieves);
    }
  }

  /** Long enough to be compiled and brisk, so that fibers host each other and still move. */
  @Test
  void briskPairsSurviveBeingStolen() throws Exception {
    int messages = 200_000;
    try (Scheduler scheduler = new Scheduler(MORE_THAN_CPUS)) {
      List<Fiber<Long>> receivers = new ArrayList<>();
      for (int pair = 0; pair < 6; pair++) {
        LongChannel channel = new LongChannel(pair % 2, Fiber.parking());
        Random random = new Random(pair);
        scheduler.start(() -> sendInBursts(channel, messages, random));
        receivers.add(scheduler.spawn(() -> countWhileInOrder(channel)));
      }
      for (Fiber<Long> receiver : receivers) {
        assertThat(receiver.join()).isEqualTo(messages);
      }
    }
  }

  @Test
  void workFromOutsideFindsWorkersAtEveryStageOfFallingAsleep() throws Exception {
    Random random = new Random(1);
    try (Scheduler scheduler = new Scheduler(3)) {
      for (int round = 0; round < 3000; round++) {
        spin(random.nextInt(100_000));
        int expected = round;
        assertThat(scheduler.spawn(() -> expected).join()).isEqualTo(expected);
      }
    }
  }

  /** Each message is either received, or its sender is told that it was not sent. */
  @Test
  void cancelsThatRaceWithSendsAndACloseLoseNoMessage() throws Exception {
    try (Scheduler scheduler = new Scheduler(3)) {
      for (int seed = 0; seed < 3000; seed++) {
        Random random = new Random(seed);
        LongChannel channel = new LongChannel(random.nextInt(3), Fiber.parking());
        LongAdder balance = new LongAdder();
        List<Fiber<Void>> fibers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
          int sign = i % 2 == 0 ? 1 : -1;
          fibers.add(scheduler.start(() -> tradeUntilStopped(channel, sign, balance)));
        }
        List<Runnable> ends = new ArrayList<>(List.of(channel::close));
        fibers.forEach(fiber -> ends.add(fiber::cancel));
        Collections.shuffle(ends, random);
        for (Runnable end : ends) {
          spin(random.nextInt(40_000));
          end.run();
        }
        for (Fiber<Void> fiber : fibers) {
          fiber.join();
        }
        assertThat(balance.sum())
            .as("seed " + seed)
            .isEqualTo(Math.max(0, channel.tryDrain(new long[9])));
      }
    }
  }

  /** Nothing else will ever wake these fibers, so a cancel that is missed is a hang. */
  @Test
  void aCancelFindsAFiberAtEveryStageOfFallingAsleep() throws Exception {
    Random random = new Random(1);
    try (Scheduler scheduler = new Scheduler(1)) {
      for (int round = 0; round < 20_000; round++) {
        AtomicBoolean running = new AtomicBoolean();
        LongChannel silent = new LongChannel(0, Fiber.parking());
        Fiber<Long> fiber =
            scheduler.spawn(
                () -> {
                  running.set(true);
                  return silent.receive(-1);
                });
        while (!running.get()) {
          Thread.onSpinWait();
        }
        spin(random.nextInt(600));
        fiber.cancel();
        assertThatThrownBy(fiber::join).hasCauseInstanceOf(InterruptedException.class);
      }
    }
  }

  @Test
  void connectionsSurviveTimeoutsAndMovingBetweenWorkers() throws Exception {
    try (Scheduler scheduler = new Scheduler(MORE_THAN_CPUS);
        Listener listener =
            new Listener(scheduler, new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Scope scope = new Scope(scheduler)) {
      List<Fiber<Integer>> ends = new ArrayList<>();
      for (int seed = 0; seed < 12; seed++) {
        Connection client = Connection.open(scheduler, listener.address());
        for (Connection end : List.of(client, listener.accept())) {
          Random random = new Random(ends.size());
          ends.add(scope.fork(() -> countTogether(end, random)));
        }
      }
      scope.join();
      assertThat(ends).allSatisfy(end -> assertThat(end.join()).isEqualTo(5000));
    }
  }

  private static int countTogether(Connection connection, Random random) throws Exception {
    try (connection) {
      connection.setOption(StandardSocketOptions.TCP_NODELAY, true);
      int agreed = 0;
      for (int count = 0; count < 5000; count++) {
        connection.write(ByteBuffer.wrap(new byte[] {(byte) count}));
        ByteBuffer heard = ByteBuffer.allocate(1);
        try {
          connection.read(heard, Storm.moment(random));
        } catch (SocketTimeoutException e) {
          connection.read(heard);
        }
        agreed += heard.get(0) == (byte) count ? 1 : 0;
      }
      return agreed;
    }
  }

  private static void tradeUntilStopped(LongChannel channel, int sign, LongAdder balance) {
    try {
      while (sign > 0 ? channel.send(1, Duration.ofHours(1)) : channel.receive(0) == 1) {
        balance.add(sign);
      }
    } catch (InterruptedException | IllegalStateException stopped) {
      // The operation that threw has had no effect, which is what the balance checks.
    }
  }

  private static void spin(int nanos) {
    long until = System.nanoTime() + nanos;
    while (System.nanoTime() - until < 0) {
      Thread.onSpinWait();
    }
  }

  private static void sendInBursts(LongChannel channel, int messages, Random random)
      throws InterruptedException {
    for (long i = 0; i < messages; i++) {
      channel.send(i);
      if (random.nextInt(1000) == 0) {
        inviteThieves();
      }
    }
    channel.close();
  }

  private static long countWhileInOrder(LongChannel channel) throws InterruptedException {
    long count = 0;
    while (channel.receive(-1) == count) {
      count++;
    }
    return count;
  }

  private static void inviteThieves() {
    LockSupport.parkNanos(50_000);
  }

  private static void storms(int seeds, Executor executor, Runnable disturbance) {
    for (long seed = 0; seed < seeds; seed++) {
      new Storm(seed, executor, Fiber::parking, disturbance).deliversEveryMessageOnceAndInOrder();
    }
  }
}
