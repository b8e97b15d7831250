package tests.tuned;

import java.util.concurrent.Executor;
import lib.tuned.Parking;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import tests.support.Slow;

@Isolated("Races need CPUs that are free")
@Slow
class ThreadStressTest {
  @Test
  void virtualThreadsLoseNoWakeUp() {
    storms(Thread.ofVirtual()::start, 150);
  }

  @Test
  void platformThreadsLoseNoWakeUp() {
    storms(Thread.ofPlatform().daemon()::start, 30);
  }

  private static void storms(Executor executor, int seeds) {
    for (long seed = 0; seed < seeds; seed++) {
      new Storm(seed, executor, Parking::threads, Thread::yield)
          .deliversEveryMessageOnceAndInOrder();
    }
  }
}
