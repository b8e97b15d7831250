package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import lib.tuned.LongChannel;
import lib.tuned.Mutex;
import lib.tuned.ObjectChannel;
import lib.tuned.Select;
import lib.tuned.Send;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;
import lib.tuned.fibers.Scope;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each wait that can end early, on a virtual thread and on a fiber. */
@Timeout(Background.PATIENCE_SECONDS)
@ParameterizedClass
@ValueSource(booleans = {false, true})
record TimeoutTest(boolean onFiber) {
  private static final Duration SHORT = Duration.ofMillis(5);
  private static final Duration LONGEST = Duration.ofSeconds(Long.MAX_VALUE);

  @Test
  void aSendThatTimesOutIsNotDelivered() throws Exception {
    LongChannel channel = new LongChannel(1, Fiber.parking());
    assertThat(run(() -> channel.send(1, Duration.ZERO))).isTrue();
    assertThat(afterAtLeast(SHORT, () -> channel.send(2, SHORT))).isFalse();
    assertThat(run(() -> channel.send(3, LONGEST.negated()))).isFalse();
    assertThat(channel.tryReceive(-1)).isOne();
    assertThat(channel.tryReceive(-1)).isEqualTo(-1);
  }

  @Test
  void aReceiveThatTimesOutTakesNoLaterMessage() throws Exception {
    ObjectChannel<String> channel = new ObjectChannel<>(0, Fiber.parking());
    assertThatThrownBy(() -> run(() -> channel.receive(SHORT)))
        .hasRootCauseInstanceOf(TimeoutException.class);
    assertThat(afterAtLeast(SHORT, () -> channel.drain(new Object[2], SHORT))).isZero();
    assertThat(afterAtLeast(SHORT, () -> channel.drain(new String[2], SHORT))).isZero();
    assertThat(channel.trySend("nobody waits")).isFalse();
    channel.close();
    assertThat(run(() -> channel.receive(SHORT))).isNull();
  }

  @Test
  void theLongestTimeoutIsAWaitLikeAnyOther() throws Exception {
    LongChannel channel = new LongChannel(0, Fiber.parking());
    Background.start(() -> channel.send(7, Duration.ofDays(365)));
    assertThat(run(() -> channel.receive(-1, LONGEST))).isEqualTo(7);
  }

  @Test
  void aSelectTimesOutWithNothingSentOrTaken() throws Exception {
    LongChannel in = new LongChannel(0, Fiber.parking());
    LongChannel out = new LongChannel(0, Fiber.parking());
    Select<long[]> select = new Select<>(List.of(in, out));
    List<Send> sends = List.of(out.sending(1));
    assertThat(afterAtLeast(SHORT, () -> select.drainOrSend(new long[1], sends, SHORT))).isZero();
    assertThat(afterAtLeast(SHORT, () -> Select.sendOne(sends, SHORT))).isEmpty();
    assertThat(out.tryReceive(-1)).isEqualTo(-1);
  }

  @Test
  void aLockAndItsConditionTimeOut() throws Exception {
    Lock lock = new Mutex(Fiber.parking());
    Condition never = lock.newCondition();
    lock.lock();
    assertThat(afterAtLeast(SHORT, () -> lock.tryLock(5, TimeUnit.MILLISECONDS))).isFalse();
    assertThat(afterAtLeast(SHORT, () -> never.await(5, TimeUnit.MILLISECONDS))).isFalse();
    assertThat(run(() -> never.awaitNanos(1000))).isNotPositive();
    assertThat(run(() -> never.awaitNanos(Long.MIN_VALUE))).isNotPositive();
    assertThat(run(() -> never.awaitUntil(Date.from(Instant.EPOCH)))).isFalse();
    assertThat(lock.tryLock()).as("the lock is held again after each wait").isFalse();
  }

  @Test
  void aSleepLastsAtLeastItsTime() throws Exception {
    Callable<Boolean> sleeper =
        () -> {
          Fiber.sleep(SHORT);
          return true;
        };
    assertThat(afterAtLeast(SHORT, sleeper)).isTrue();
  }

  private <T> T afterAtLeast(Duration least, Callable<T> body) throws Exception {
    return run(
        () -> {
          long start = System.nanoTime();
          T result = body.call();
          assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(least);
          return result;
        });
  }

  private <T> T run(Callable<T> body) throws Exception {
    if (!onFiber) {
      return Background.start(body).result();
    }
    try (Scheduler scheduler = new Scheduler(1);
        Scope scope = new Scope(scheduler)) {
      return scope.fork(body).join();
    }
  }
}
