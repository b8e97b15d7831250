package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.LongChannel;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;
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
        long until = System.nanoTime() + random.nextInt(100_000);
        while (System.nanoTime() - until < 0) {
          Thread.onSpinWait();
        }
        int expected = round;
        assertThat(scheduler.spawn(() -> expected).join()).isEqualTo(expected);
      }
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
