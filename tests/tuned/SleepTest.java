package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import lib.tuned.Deadlines;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.FiberInsides;
import lib.tuned.fibers.Scheduler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class SleepTest {
  private static final Duration HOUR = Duration.ofHours(1);

  /** With one worker, a wait that held it would stop everything else. */
  @AutoClose private final Scheduler scheduler = new Scheduler(1);

  @Test
  void timersFireInOrderWhicheverAreCancelled() throws Exception {
    List<Integer> steps = new ArrayList<>(IntStream.range(0, 200).boxed().toList());
    Collections.shuffle(steps, new Random(1));
    List<Integer> woken = new ArrayList<>();
    List<Fiber<Void>> sleepers = new ArrayList<>();
    long base = Deadlines.after(HOUR.toNanos());
    for (int step : steps) {
      sleepers.add(
          scheduler.start(
              () -> {
                Fiber.parking().newWaiter().await(base + step);
                woken.add(Fiber.isCallerCancelled() ? -1 : step);
              }));
    }
    Background.parked(sleepers.getLast());
    for (Fiber<Void> cancelled : sleepers.subList(50, 120)) {
      cancelled.cancel();
      cancelled.join();
    }
    woken.clear();
    // Alerted before their time, the others must go on sleeping, in the order of their timers.
    List<Fiber<?>> fired = scheduler.spawn(FiberInsides::fireAllTimers).join();
    assertThat(fired.stream().map(sleepers::indexOf).map(steps::get)).hasSize(130).isSorted();
    assertThat(woken).isEmpty();
  }

  @Test
  void aTimerFiresAlthoughOtherFibersNeverStop() throws Exception {
    Fiber<Void> sleeper = scheduler.start(() -> Fiber.sleep(Duration.ofMillis(10)));
    scheduler.start(
        () -> {
          while (!sleeper.hasEnded()) {
            Fiber.yieldNow();
          }
        });
    assertThat(sleeper.join()).isNull();
  }

  @Test
  void anIdleWorkerFiresTheTimerOfOneThatIsHeldUp() throws Exception {
    try (Scheduler two = new Scheduler(2)) {
      for (int round = 0; round < 20; round++) {
        CountDownLatch slept = new CountDownLatch(1);
        Fiber<Void> holder =
            two.start(
                () -> {
                  two.start(
                      () -> {
                        Fiber.sleep(Duration.ofMillis(2));
                        slept.countDown();
                      });
                  Fiber.yieldNow();
                  slept.await();
                });
        assertThat(holder.join()).isNull();
      }
    }
  }

  @Test
  void aJoinThatTimesOutLeavesTheFiberRunning() throws Exception {
    Fiber<Void> sleeper = scheduler.start(() -> Fiber.sleep(HOUR));
    assertThatThrownBy(() -> sleeper.join(Duration.ofMillis(1)))
        .isInstanceOf(TimeoutException.class);
    assertThat(sleeper.hasEnded()).isFalse();
  }
}
