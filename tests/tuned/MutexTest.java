package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
}
