package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import lib.tuned.LongChannel;
import lib.tuned.Mutex;
import lib.tuned.Select;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class CancelTest {
  private static final Duration HOUR = Duration.ofHours(1);

  /** With one worker, a wait that held it would stop everything else. */
  @AutoClose private final Scheduler scheduler = new Scheduler(1);

  private final LongChannel channel = new LongChannel(0, Fiber.parking());

  @Test
  void cancellingEndsEveryKindOfWaitAndIsNotReported() throws Exception {
    List<Throwable> reported = new ArrayList<>();
    scheduler
        .spawn(Thread::currentThread)
        .join()
        .setUncaughtExceptionHandler((any, thrown) -> reported.add(thrown));
    Mutex held = new Mutex(Fiber.parking());
    held.lock();
    Fiber<Void> endless = scheduler.start(() -> Fiber.sleep(HOUR));
    List<Scheduler.Action> waits =
        List.of(
            () -> channel.send(1),
            () -> channel.receive(-1),
            () -> channel.receive(-1, HOUR),
            () -> Select.sendOne(List.of(channel.sending(2)), HOUR),
            () -> new Select<>(List.of(channel)).drain(new long[1]),
            () -> Fiber.sleep(HOUR),
            held::lockInterruptibly,
            endless::join);
    for (Scheduler.Action wait : waits) {
      Fiber<Void> fiber = Background.parked(scheduler.start(wait));
      fiber.cancel();
      assertThatThrownBy(fiber::join).hasCauseInstanceOf(InterruptedException.class);
      assertThat(channel.tryReceive(-1)).isEqualTo(-1);
      assertThat(channel.trySend(3)).isFalse();
    }
    assertThat(reported).isEmpty();
  }

  @Test
  void cancellationStaysButSparesAWaitThatCannotBeInterrupted() throws Exception {
    Mutex held = new Mutex(Fiber.parking());
    held.lock();
    Fiber<Boolean> fiber =
        scheduler.spawn(
            () -> {
              held.lock();
              assertThatThrownBy(() -> Fiber.sleep(HOUR)).isInstanceOf(InterruptedException.class);
              assertThatThrownBy(() -> channel.send(1)).isInstanceOf(InterruptedException.class);
              return Fiber.isCallerCancelled() && !Thread.currentThread().isInterrupted();
            });
    Background.parked(fiber).cancel();
    Background.parked(fiber);
    held.unlock();
    assertThat(fiber.join()).isTrue();
  }

  @Test
  void aMessageThatWasHandedOverIsReceivedDespiteTheCancel() throws Exception {
    Fiber<Long> receiver = Background.parked(scheduler.spawn(() -> channel.receive(-1)));
    scheduler.start(
        () -> {
          receiver.cancel();
          channel.send(5);
        });
    assertThat(receiver.join()).isEqualTo(5);
  }
}
