//SOURCES ../../lib/tuned/fibers/Scheduler.java

package tests.tuned;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import lib.tuned.LongChannel;
import lib.tuned.fibers.Fiber;
import lib.tuned.fibers.Scheduler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(Background.PATIENCE_SECONDS)
class FiberTest {
  private static final long NONE = -1;

  @Test
  void manySpawnedFibersBlockAtOnceOnOneWorker() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      LongChannel channel = new LongChannel(0, Fiber.parking());
      List<Fiber<Long>> fibers = new ArrayList<>();
      for (int i = 0; i < 5000; i++) {
        fibers.add(scheduler.spawn(() -> channel.receive(NONE)));
      }
      Background.parked(fibers.getLast());
      for (long i = 0; i < fibers.size(); i++) {
        channel.send(i);
        assertThat(fibers.get((int) i).join()).isEqualTo(i);
      }
    }
  }

  @Test
  void fibersSpawnAndJoinTrees() throws Exception {
    try (Scheduler scheduler = new Scheduler(3)) {
      assertThat(scheduler.spawn(() -> fibonacci(scheduler, 20)).join()).isEqualTo(6765);
    }
  }

  @Test
  void yieldingLetsTheOthersRunFirst() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      StringBuilder order = new StringBuilder();
      scheduler
          .start(
              () -> {
                scheduler.start(() -> order.append("child "));
                order.append("before ");
                Fiber.yieldNow();
                order.append("after");
              })
          .join();
      assertThat(order).hasToString("before child after");
    }
    assertThatThrownBy(Fiber::yieldNow).hasMessage("only a fiber can yield");
  }

  @Test
  void failureReachesTheJoinerAndTheHandlerAndSparesTheWorker() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      CompletableFuture<Throwable> handled = new CompletableFuture<>();
      Thread worker = scheduler.spawn(Thread::currentThread).join();
      worker.setUncaughtExceptionHandler(
          (thread, thrown) -> {
            handled.complete(thrown);
            throw new IllegalStateException("a handler that fails too");
          });
      IOException failure = new IOException();
      Fiber<Void> failing =
          scheduler.start(
              () -> {
                throw failure;
              });
      assertThatThrownBy(failing::join).cause().isSameAs(failure);
      assertThat(handled).isCompletedWithValue(failure);
      assertThat(scheduler.spawn(() -> 7).join()).isEqualTo(7);
    }
  }

  @Test
  void chattyPairStarvesNeitherTheQueueNorTheInbox() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      LongChannel channel = new LongChannel(0, Fiber.parking());
      AtomicBoolean stop = new AtomicBoolean();
      Fiber<Void> sender =
          scheduler.start(
              () -> {
                while (!stop.get()) {
                  channel.send(1);
                }
                channel.close();
              });
      CountDownLatch chatting = new CountDownLatch(100_000);
      scheduler.start(
          () -> {
            while (channel.receive(NONE) != NONE) {
              chatting.countDown();
            }
          });
      chatting.await();
      scheduler.start(() -> scheduler.start(() -> stop.set(true)));
      assertThat(sender.join()).isNull();
    }
  }

  @Test
  void idleWorkerStealsTheRunNextFiberFromOneThatIsHeldUp() throws Exception {
    try (Scheduler scheduler = new Scheduler(2)) {
      LongChannel channel = new LongChannel(0, Fiber.parking());
      CompletableFuture<Long> received = new CompletableFuture<>();
      Background.parked(scheduler.spawn(() -> received.complete(channel.receive(NONE))));
      Fiber<Long> holder =
          scheduler.spawn(
              () -> {
                channel.send(5);
                return received.get(Background.PATIENCE_SECONDS, SECONDS);
              });
      assertThat(holder.join()).isEqualTo(5);
    }
  }

  @Test
  void workSpreadsToEveryWorkerAndThenAllOfThemSleep() throws Exception {
    try (Scheduler scheduler = new Scheduler(6)) {
      Set<Thread> workers = occupyAll(scheduler, 6);
      assertThat(workers).hasSize(6);
      Fiber<Long> parked = scheduler.spawn(() -> new LongChannel(0, Fiber.parking()).receive(0));
      Background.parked(parked);

      for (Thread worker : workers) {
        // A worker that still woke up to look around would be in TIMED_WAITING.
        while (worker.getState() != Thread.State.WAITING) {
          Thread.sleep(1);
        }
      }
    }
  }

  @Test
  void fiberThatCannotLeaveItsWorkerStillGetsItsMessage() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      Fiber<Long> pinned = scheduler.spawn(() -> ReceivesWhileInitializing.MESSAGE);
      Thread worker = Pinned.WORKER.get();
      while (worker.getState() != Thread.State.TIMED_WAITING) {
        Thread.sleep(1);
      }
      Pinned.CHANNEL.send(9);
      assertThat(pinned.join()).isEqualTo(9);
    }
  }

  @Test
  void closingEndsTheWorkersAndRefusesNewFibers() throws Exception {
    Scheduler scheduler = new Scheduler(3);
    Set<Thread> workers = occupyAll(scheduler, 3);
    scheduler.close();
    for (Thread worker : workers) {
      worker.join();
    }
    assertThatThrownBy(() -> scheduler.spawn(() -> 1))
        .isInstanceOf(RejectedExecutionException.class);
  }

  /** Each fiber holds its worker until all have started, so all but one have to be stolen. */
  private static Set<Thread> occupyAll(Scheduler scheduler, int count) throws Exception {
    Set<Thread> workers = ConcurrentHashMap.newKeySet();
    CountDownLatch started = new CountDownLatch(count);
    scheduler.start(
        () -> {
          for (int i = 0; i < count; i++) {
            scheduler.start(
                () -> {
                  workers.add(Thread.currentThread());
                  started.countDown();
                  started.await();
                });
          }
        });
    started.await();
    return workers;
  }

  private static int fibonacci(Scheduler scheduler, int n) throws Exception {
    if (n < 2) {
      return n;
    }
    Fiber<Integer> forked = scheduler.spawn(() -> fibonacci(scheduler, n - 1));
    return fibonacci(scheduler, n - 2) + forked.join();
  }

  private static final class Pinned {
    static final LongChannel CHANNEL = new LongChannel(0, Fiber.parking());
    static final CompletableFuture<Thread> WORKER = new CompletableFuture<>();

    static long receive() {
      WORKER.complete(Thread.currentThread());
      try {
        return CHANNEL.receive(NONE);
      } catch (InterruptedException e) {
        throw new AssertionError(e);
      }
    }
  }

  private static final class ReceivesWhileInitializing {
    static final long MESSAGE = Pinned.receive();
  }

  @Test
  void aFiberThatKeepsJoiningItsChildrenStarvesNoOther() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      AtomicBoolean stop = new AtomicBoolean();
      Fiber<Void> parent =
          scheduler.start(
              () -> {
                scheduler.start(() -> stop.set(true));
                while (!stop.get()) {
                  scheduler.spawn(() -> 1).join();
                }
              });
      assertThat(parent.join()).isNull();
    }
  }

  @Test
  void aLongChainOfJoinsDoesNotOverflowTheWorkersStack() throws Exception {
    try (Scheduler scheduler = new Scheduler(1)) {
      assertThat(scheduler.spawn(() -> descend(scheduler, 50_000)).join()).isEqualTo(50_000);
    }
  }

  private static int descend(Scheduler scheduler, int left) throws Exception {
    return left == 0 ? 0 : 1 + scheduler.spawn(() -> descend(scheduler, left - 1)).join();
  }
}
