//SOURCES ../../lib/tuned/forks/Pool.java

package tests.tuned;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import lib.tuned.forks.Body;
import lib.tuned.forks.Forks;
import lib.tuned.forks.Pool;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class PoolTest {
  private static final Body<Set<Thread>, Long> SUM = PoolTest::sum;
  private static final Body<Callable<?>, Object> CALL =
      (forks, callable, unused, also) -> Failable.call(callable::call);

  @AutoClose private final Pool pool = new Pool(3);

  @Test
  void severalCallersGetTheirOwnSums() throws Exception {
    List<Background<Long>> callers = new ArrayList<>();
    for (long end = 0; end < 40; end++) {
      long to = end * 5000 + 1;
      Set<Thread> workers = ConcurrentHashMap.newKeySet();
      callers.add(Background.start(() -> pool.invoke(forks -> sum(forks, workers, 0, to))));
    }
    for (int end = 0; end < callers.size(); end++) {
      assertThat(callers.get(end).result()).isEqualTo(end * 5000L * (end * 5000L + 1) / 2);
    }
  }

  @Test
  void aForkIsStolenFromAWorkerThatNeverForksAgain() {
    CompletableFuture<Thread> thief = new CompletableFuture<>();
    boolean stolen =
        pool.invoke(
            forks -> {
              forks.fork(CALL, () -> thief.complete(Thread.currentThread()), 0, 0);
              assertThat(thief.join()).isNotSameAs(Thread.currentThread());
              return !forks.takeBack() && forks.awaitStolen(CALL).equals(true);
            });
    assertThat(stolen).isTrue();
  }

  @Test
  void aThiefsFailureReachesTheCallerAndThePoolGoesOn() {
    CompletableFuture<Void> taken = new CompletableFuture<>();
    RuntimeException failure = new IllegalArgumentException();
    Callable<?> failing =
        () -> {
          taken.complete(null);
          throw failure;
        };
    Function<Forks, Object> root =
        forks -> {
          forks.fork(CALL, failing, 0, 0);
          taken.join();
          forks.takeBack();
          return forks.awaitStolen(CALL);
        };
    assertThatThrownBy(() -> pool.invoke(root)).isSameAs(failure);
    assertThat(pool.<Long>invoke(forks -> sum(forks, ConcurrentHashMap.newKeySet(), 0, 100)))
        .isEqualTo(4950);
  }

  @Test
  void misuseIsNamed() {
    Function<Forks, Integer> forgetful =
        forks -> {
          for (int i = 0; i < 1000; i++) {
            forks.fork(CALL, () -> 1, 0, 0);
          }
          return 0;
        };
    assertThatThrownBy(() -> pool.invoke(forgetful)).hasMessageContaining("must join");
    assertThatThrownBy(() -> pool.invoke(Forks::takeBack)).hasMessage("there is no fork to join");
    assertThatThrownBy(() -> pool.invoke(forks -> forks.awaitStolen(CALL)))
        .hasMessageContaining("no stolen fork");
    assertThatThrownBy(() -> pool.invoke(forks -> pool.invoke(inner -> 1)))
        .hasMessageContaining("cannot invoke");
    pool.close();
    assertThatThrownBy(() -> pool.invoke(forks -> 1))
        .isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void workersSleepOnceTheWorkIsDone() throws Exception {
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    while (workers.size() < 3) {
      pool.invoke(forks -> sum(forks, workers, 0, 1 << 20));
    }
    for (Thread worker : workers) {
      // One that still looked for work would be running or napping.
      while (worker.getState() != Thread.State.WAITING) {
        Thread.sleep(1);
      }
    }
    pool.close();
    for (Thread worker : workers) {
      assertThat(worker.join(Duration.ofSeconds(Background.PATIENCE_SECONDS))).isTrue();
    }
  }

  private static long sum(Forks forks, Set<Thread> workers, long from, long to) {
    if (to - from == 1) {
      workers.add(Thread.currentThread());
      return from;
    }
    long middle = (from + to) / 2;
    forks.fork(SUM, workers, from, middle);
    long upper = sum(forks, workers, middle, to);
    return upper + (forks.takeBack() ? sum(forks, workers, from, middle) : forks.awaitStolen(SUM));
  }

  @Test
  void aFlatFanOutKeepsEveryWorkerBusy() {
    int leaves = 16;
    CyclicBarrier allAtOnce = new CyclicBarrier(leaves);
    try (Pool wide = new Pool(leaves)) {
      int stolen =
          wide.invoke(
              forks -> {
                for (int leaf = 1; leaf < leaves; leaf++) {
                  forks.fork(CALL, allAtOnce::await, 0, 0);
                }
                Failable.call(allAtOnce::await);
                int taken = 0;
                for (int leaf = 1; leaf < leaves && !forks.takeBack(); leaf++, taken++) {
                  forks.awaitStolen(CALL);
                }
                return taken;
              });
      assertThat(stolen).isEqualTo(leaves - 1);
    }
  }
}
