package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import lib.tuned.Mutex;
import lib.tuned.ObjectChannel;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;
import lib.tuned.fibers.Scope;
import lib.tuned.fibers.ScopeLocal;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class ScopeTest {
  private static final Duration HOUR = Duration.ofHours(1);

  /** With one worker, a wait that held it would stop everything else. */
  @AutoClose private final Scheduler scheduler = new Scheduler(1);

  @Test
  void joinWaitsForChildrenAndForWhatTheyFork() throws Exception {
    AtomicInteger ended = new AtomicInteger();
    try (Scope scope = new Scope(scheduler)) {
      for (int i = 0; i < 3000; i++) {
        scope.fork(() -> scope.fork(() -> sleep(Duration.ofMillis(1)) + ended.incrementAndGet()));
      }
      scope.join();
      assertThat(ended).hasValue(3000);
    }
  }

  @Test
  void theFirstFailureCancelsTheOthersAndIsPassedOn() throws Exception {
    IOException first = new IOException("first");
    try (Scope scope = new Scope(scheduler)) {
      Fiber<Integer> failsLater =
          scope.fork(
              () -> {
                try {
                  return sleep(HOUR);
                } catch (InterruptedException e) {
                  throw new IOException("second", e);
                }
              });
      scope.fork(
          () -> {
            throw first;
          });
      Fiber<Integer> sibling = scope.fork(() -> sleep(HOUR));
      assertThatThrownBy(scope::join).cause().isSameAs(first);
      assertThat(failsLater.hasEnded() && sibling.hasEnded()).isTrue();
    }
  }

  @Test
  void aTimeoutCancelsTheChildrenAndWaitsForThem() {
    try (Scope scope = new Scope(scheduler)) {
      Fiber<Integer> child = scope.fork(() -> sleep(HOUR));
      assertThatThrownBy(() -> scope.join(Duration.ofMillis(1)))
          .isInstanceOf(TimeoutException.class);
      assertThat(child.hasEnded()).isTrue();
    }
  }

  @Test
  void cancellingTheOwnerCancelsTheWholeTree() throws Exception {
    AtomicInteger left = new AtomicInteger();
    Fiber<Integer> root = Background.parked(scheduler.spawn(() -> tree(4, left)));
    root.cancel();
    assertThatThrownBy(root::join).hasCauseInstanceOf(InterruptedException.class);
    assertThat(left).hasValue(31);
  }

  @Test
  void closingEndsTheChildrenAndRefusesMore() {
    Scope scope = new Scope(scheduler);
    Fiber<Integer> child = scope.fork(() -> sleep(HOUR));
    scope.close();
    assertThat(child.hasEnded()).isTrue();
    assertThatThrownBy(() -> scope.fork(() -> 1)).hasMessage("the scope is closed");
  }

  private int tree(int depth, AtomicInteger left) throws Exception {
    try (Scope scope = new Scope(scheduler)) {
      if (depth == 0) {
        return sleep(HOUR);
      }
      scope.fork(() -> tree(depth - 1, left));
      scope.fork(() -> tree(depth - 1, left));
      scope.join();
      return 0;
    } finally {
      left.incrementAndGet();
    }
  }

  private static int sleep(Duration time) throws InterruptedException {
    Fiber.sleep(time);
    return 0;
  }

  @Test
  void aBindingReachesDescendantsUntilAnInnerScopeReplacesIt() throws Exception {
    ScopeLocal<String> user = new ScopeLocal<>();
    ScopeLocal<String> other = new ScopeLocal<>();
    try (Scope outer = new Scope(scheduler, user, "outer")) {
      Fiber<String> seen =
          outer.fork(
              () -> {
                try (Scope plain = new Scope(scheduler);
                    Scope beside = new Scope(scheduler, other, "beside");
                    Scope inner = new Scope(scheduler, user, "inner")) {
                  return String.join(
                      " ",
                      plain.fork(user::get).join(),
                      beside.fork(user::get).join(),
                      inner.fork(user::get).join(),
                      user.get());
                }
              });
      assertThat(seen.join()).isEqualTo("outer outer inner outer");
      assertThatThrownBy(user::get).isInstanceOf(NoSuchElementException.class);
    }
  }

  @Test
  void anOwnerIsCancelledWhileItsChildRunsOnItsStack() throws Exception {
    CompletableFuture<Boolean> spinning = new CompletableFuture<>();
    try (Scope outer = new Scope(scheduler)) {
      Fiber<Integer> owner =
          outer.fork(
              () -> {
                try (Scope inner = new Scope(scheduler)) {
                  inner.fork(
                      () -> {
                        spinning.complete(true);
                        while (!Fiber.isCallerCancelled()) {
                          Thread.onSpinWait();
                        }
                        return 0;
                      });
                  inner.join();
                  return 0;
                }
              });
      spinning.get();
      assertThatThrownBy(() -> outer.join(Duration.ofMillis(1)))
          .isInstanceOf(TimeoutException.class);
      assertThatThrownBy(owner::join).hasCauseInstanceOf(InterruptedException.class);
    }
  }

  @Test
  void aChannelOrLockWithTheDefaultParkingDoesNotHoldAWorker() throws Exception {
    ObjectChannel<String> channel = new ObjectChannel<>(0);
    Mutex mutex = new Mutex();
    mutex.lock();
    try (Scope scope = new Scope(scheduler)) {
      for (int i = 0; i < 4; i++) {
        scope.fork(channel::receive);
      }
      Fiber<Boolean> locker = Background.parked(scope.fork(() -> mutex.tryLock(1, TimeUnit.HOURS)));
      for (int i = 0; i < 4; i++) {
        scope.fork(() -> channel.send("tea", HOUR));
      }
      mutex.unlock();
      scope.join();
      assertThat(locker.join()).isTrue();
    }
  }
}
