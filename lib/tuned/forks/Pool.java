//SOURCES *.java ../*.java

package lib.tuned.forks;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A work-first pool for fork-join: see {@link Forks}. Its work must not block. While it has any,
 * idle workers keep looking; with none, they sleep.
 */
public final class Pool implements AutoCloseable {
  /**
   * Lower, and a worker naps through short gaps in the work. Higher wastes CPU beside long ones.
   */
  private static final long SPIN_NANOS = 100_000;

  private static final long NAP_NANOS = 50_000;

  private final AtomicReferenceArray<Forks> victims;
  private final List<Thread> workers;
  private final Queue<Consumer<Forks>> roots = new ConcurrentLinkedQueue<>();
  private final AtomicInteger unfinished = new AtomicInteger();
  private final AtomicInteger busy = new AtomicInteger();
  private volatile boolean closed;

  /** Starts this many daemon threads. */
  public Pool(int workerCount) {
    if (workerCount < 1) {
      throw new IllegalArgumentException("workers must be 1 or more, not " + workerCount);
    }
    victims = new AtomicReferenceArray<>(workerCount);
    Thread.Builder threads = Thread.ofPlatform().daemon().name("fork-worker");
    workers =
        IntStream.range(0, workerCount)
            .mapToObj(index -> threads.unstarted(() -> work(index)))
            .toList();
    workers.forEach(Thread::start);
  }

  /** Runs a tree of work from a thread that is no worker, and returns or throws what it does. */
  @SuppressWarnings({"unchecked", "NullAway"}) // The outcome is what the root returned.
  public <R> R invoke(Function<Forks, R> root) {
    if (workers.contains(Thread.currentThread())) {
      throw new IllegalStateException("a worker forks; it cannot invoke");
    }
    Offer task = new Offer((forks, item, first, second) -> root.apply(forks), root, 0, 0);
    CompletableFuture<Offer> ended = new CompletableFuture<>();
    // Counted first: either this sees the pool closed, or the workers see the count and stay.
    unfinished.incrementAndGet();
    try {
      if (closed) {
        throw new RejectedExecutionException("the pool is closed");
      }
      roots.add(
          forks -> {
            runBusy(task, forks);
            ended.complete(task);
          });
      workers.forEach(LockSupport::unpark);
      return (R) ended.join().outcome();
    } finally {
      unfinished.decrementAndGet();
    }
  }

  /** Refuses new work. The workers end once the work they have is done. */
  @Override
  public void close() {
    closed = true;
    workers.forEach(LockSupport::unpark);
  }

  int idleWorkers() {
    return victims.length() - busy.get();
  }

  void helpInJoin(BooleanSupplier joined, Forks helper) {
    busy.decrementAndGet();
    try {
      helpUntil(joined, helper);
    } finally {
      busy.incrementAndGet();
    }
  }

  private void runBusy(Offer task, Forks forks) {
    busy.incrementAndGet();
    task.runOn(forks);
    busy.decrementAndGet();
  }

  /** Steals and runs the other workers' offers until the condition holds. */
  private void helpUntil(BooleanSupplier enough, Forks helper) {
    long idleSince = System.nanoTime();
    int victim = ThreadLocalRandom.current().nextInt(victims.length());
    while (!enough.getAsBoolean()) {
      victim = (victim + 1) % victims.length();
      Forks other = victims.get(victim);
      Offer stolen = other == null ? null : other.steal();
      if (stolen != null) {
        runBusy(stolen, helper);
        idleSince = System.nanoTime();
      } else if (victim > 0 || System.nanoTime() - idleSince < SPIN_NANOS) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(NAP_NANOS);
      }
    }
  }

  private void work(int index) {
    // Made here, so that it is in this thread's own part of the heap, and shares no cache line.
    Forks own = new Forks(this);
    victims.set(index, own);
    while (!closed || unfinished.get() > 0) {
      Consumer<Forks> root = roots.poll();
      if (root != null) {
        root.accept(own);
      } else if (unfinished.get() > 0) {
        helpUntil(() -> unfinished.get() == 0 || !roots.isEmpty(), own);
      } else if (!closed && !Thread.interrupted()) {
        LockSupport.park();
      }
    }
  }
}
