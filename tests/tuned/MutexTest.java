package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import lib.harness.Task;
import lib.tuned.Mutex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class MutexTest {
  private final Mutex mutex = new Mutex();

  @Test
  void everyWaiterGetsTheLockInTheEnd() throws Exception {
    mutex.lock();
    assertThat(mutex.tryLock()).isFalse();
    var first = Background.blocked(this::visitAndTellIfInterrupted);
    var second = Background.blocked(this::visitAndTellIfInterrupted);
    mutex.unlock();
    assertThat(first.result() || second.result()).isFalse();
    assertThat(mutex.tryLock()).isTrue();
  }

  @Test
  void keepsAnInterruptForLater() throws Exception {
    mutex.lock();
    var waiter = Background.blocked(this::visitAndTellIfInterrupted);
    waiter.thread().interrupt();
    mutex.unlock();
    assertThat(waiter.result()).isTrue();
  }

  @Test
  void refusesToUnlockWhatIsNotLocked() {
    assertThatThrownBy(mutex::unlock).isInstanceOf(IllegalMonitorStateException.class);
  }

  private boolean visitAndTellIfInterrupted() {
    mutex.lock();
    mutex.unlock();
    return Thread.interrupted();
  }

  @Test
  void anInterruptOnEntryIsThrownEvenIfTheLockIsFree() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(mutex::lockInterruptibly).isInstanceOf(InterruptedException.class);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> mutex.tryLock(0, TimeUnit.SECONDS))
        .isInstanceOf(InterruptedException.class);
    assertThat(Thread.interrupted()).isFalse();
    assertThat(mutex.tryLock()).isTrue();
  }

  @Test
  void oneThatGivesUpLeavesTheLockToThoseBehindIt() throws Exception {
    mutex.lock();
    var leaving = Background.blockedDoing(mutex::lockInterruptibly);
    var staying = Background.blocked(this::visitAndTellIfInterrupted);
    leaving.thread().interrupt();
    assertThatThrownBy(leaving::result).hasCauseInstanceOf(InterruptedException.class);
    mutex.unlock();
    assertThat(staying.result()).isFalse();
  }

  @Test
  void aSignalWakesTheOldestAndSignalAllTheRest() throws Exception {
    Condition ready = mutex.newCondition();
    List<Background<Boolean>> waiters = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      waiters.add(Background.blockedDoing(() -> holding(ready::await)));
    }
    holding(ready::signal);
    assertThat(waiters.getFirst().result()).isTrue();
    assertThat(waiters.get(1).task()).isNotDone();
    holding(ready::signalAll);
    assertThat(waiters.get(1).result() && waiters.get(2).result()).isTrue();
  }

  @Test
  void anInterruptedConditionTakesTheLockBackBeforeItThrows() throws Exception {
    Condition ready = mutex.newCondition();
    var interrupted = Background.blockedDoing(() -> holding(ready::await));
    var deaf =
        Background.blocked(
            () -> {
              holding(ready::awaitUninterruptibly);
              return Thread.interrupted();
            });
    interrupted.thread().interrupt();
    deaf.thread().interrupt();
    // Had it not, unlocking would have thrown something else.
    assertThatThrownBy(interrupted::result).hasCauseInstanceOf(InterruptedException.class);
    assertThat(deaf.task()).isNotDone();
    holding(ready::signal);
    assertThat(deaf.result()).isTrue();
  }

  @Test
  void aConditionNeedsTheLock() {
    Condition ready = mutex.newCondition();
    assertThatThrownBy(ready::await).isInstanceOf(IllegalMonitorStateException.class);
    assertThatThrownBy(ready::signal).isInstanceOf(IllegalMonitorStateException.class);
    assertThatThrownBy(ready::signalAll).isInstanceOf(IllegalMonitorStateException.class);
  }

  private void holding(Task task) throws Exception {
    mutex.lock();
    try {
      task.run();
    } finally {
      mutex.unlock();
    }
  }
}
