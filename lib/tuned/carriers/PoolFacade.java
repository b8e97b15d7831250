package lib.tuned.carriers;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/**
 * Shows {@link Carriers} as the ForkJoinPool that the JDK takes its scheduler to be. It overrides
 * what virtual threads and their MXBean call. The pool underneath never has a thread or a task.
 */
final class PoolFacade extends ForkJoinPool {
  /** The JDK's limit on carriers, with the spares for those that block. */
  private static final int MOST_CARRIERS = 256;

  final Carriers carriers;

  PoolFacade(int parallelism) {
    super(parallelism, PoolFacade::makeUpForBlocking, null, true);
    int most = Integer.getInteger("jdk.virtualThreadScheduler.maxPoolSize", MOST_CARRIERS);
    carriers = new Carriers(parallelism, most, carrier -> new JdkHook.OwnThread(this, carrier));
  }

  /** A carrier that is about to block asks its pool for another thread. A factory may refuse. */
  private static @Nullable ForkJoinWorkerThread makeUpForBlocking(ForkJoinPool pool) {
    Carrier carrier = JdkHook.currentCarrier();
    // JDK 21 also asks between turns, as when the scheduler loads a class. No turn would end that.
    if (carrier != null && JdkHook.isMounted(carrier.thread)) {
      carrier.mayBlock();
    }
    return null;
  }

  @Override
  public void execute(Runnable task) {
    Carrier carrier = JdkHook.currentCarrier();
    if (carrier == null) {
      carriers.submit(task);
    } else if (JdkHook.isMounted(carrier.thread)) {
      carrier.runNext(task);
    } else {
      // Between turns: a yield, a ready socket, or the joiner of a thread that has ended.
      carrier.queue.add(task);
    }
  }

  /** JDK 25 starts a thread from a carrier in this way, with an adapted Runnable. */
  @Override
  public <T> ForkJoinTask<T> externalSubmit(ForkJoinTask<T> task) {
    execute((Runnable) task);
    return task;
  }

  /** JDK 21 does this for a thread that was unparked while it was parking. */
  @Override
  public <T> ForkJoinTask<T> lazySubmit(ForkJoinTask<T> task) {
    return externalSubmit(task);
  }

  /** JDK 25 calls it on a carrier, for each timed wait. JDK 21 has a timer thread of its own. */
  @Override
  public ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
    return carriers.alarms.set(command, Deadlines.after(unit.toNanos(delay)));
  }

  @Override
  public int getParallelism() {
    return carriers.parallelism();
  }

  @Override
  public int setParallelism(int size) {
    // This checks the size, and returns the former one.
    int former = super.setParallelism(size);
    carriers.resize(size);
    return former;
  }

  @Override
  public int getPoolSize() {
    return carriers.all().length;
  }

  @Override
  public int getActiveThreadCount() {
    return carriers.idlers.busy();
  }

  @Override
  public long getQueuedTaskCount() {
    return carriers.queued();
  }

  @Override
  public String toString() {
    return "handoff-scheduler[parallelism=%d, carriers=%d, busy=%d, queued=%d]"
        .formatted(getParallelism(), getPoolSize(), getActiveThreadCount(), getQueuedTaskCount());
  }
}
