package lib.tuned;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Keeps the threads that switch stacks off each other's cache lines inside the JVM.
 *
 * <p>HotSpot gives each thread four handles of 8 bytes as it starts, side by side with those of the
 * thread before (JavaThread::set_threadOopHandles). Every switch of stacks writes one of them, the
 * cache of scoped values, and reads another. So two threads that were started one after the other
 * pass a line back and forth. Here, others are started between them, and end once all have theirs.
 */
public final class Spacing {
  /** Lower, and two threads share a pair of lines, which a CPU fetches together. */
  private static final int THREADS_BETWEEN = 4;

  /** A carrier that has not started by then never will: the scheduler is limited to fewer. */
  private static final long CARRIER_NANOS = 200_000_000;

  private Spacing() {}

  /** Starts these platform threads apart. */
  public static void start(List<? extends Thread> threads) {
    CompletableFuture<Boolean> allStarted = new CompletableFuture<>();
    try {
      for (int i = 0; i < threads.size(); i++) {
        if (i > 0) {
          leaveGap(allStarted);
        }
        threads.get(i).start();
      }
    } finally {
      allStarted.complete(true);
    }
  }

  /**
   * Makes the JDK start its carriers of virtual threads apart, and returns how many it saw. Call it
   * before any virtual thread has run. It lasts until the JDK ends a carrier for being idle.
   */
  public static int startCarriers() {
    CompletableFuture<Boolean> allStarted = new CompletableFuture<>();
    Semaphore running = new Semaphore(0);
    int carriers = 0;
    try {
      while (carriers < Runtime.getRuntime().availableProcessors()) {
        // It keeps its carrier, so the next needs a new one.
        Thread.startVirtualThread(
            () -> {
              running.release();
              while (!allStarted.isDone()) {
                Thread.onSpinWait();
              }
            });
        if (!running.tryAcquire(CARRIER_NANOS, TimeUnit.NANOSECONDS)) {
          break;
        }
        carriers++;
        leaveGap(allStarted);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      allStarted.complete(true);
    }
    return carriers;
  }

  private static void leaveGap(CompletableFuture<Boolean> until) {
    for (int i = 0; i < THREADS_BETWEEN; i++) {
      Thread.ofPlatform().daemon().name("spacer").start(until::join);
    }
  }
}
