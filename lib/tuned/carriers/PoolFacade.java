package lib.tuned.carriers;

import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/**
 * Shows {@link Carriers} as the ForkJoinPool that the JDK takes its scheduler to be. It overrides
 * every way to hand over a task without waiting for it, and what the MXBean calls. The pool
 * underneath never has a thread.
 */
final class PoolFacade extends ForkJoinPool {
  /** The JDK's limit on carriers, with the spares for those that block. */
  private static final int MOST_CARRIERS = 256;

  /** The most threads that a ForkJoinPool counts. */
  private static final int MOST = Short.MAX_VALUE;

  final Carriers carriers;

  PoolFacade(int parallelism) {
    // With these limits it always asks its factory, even if an overflow has left its counts wrong.
    super(
        parallelism,
        PoolFacade::makeUpForBlocking,
        null,
        true,
        0,
        MOST,
        MOST,
        any -> true,
        1,
        TimeUnit.DAYS);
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
      carrier.runLater(task);
    }
  }

  /** The JDK only passes adapted Runnables, which are Runnables again. */
  @Override
  public void execute(ForkJoinTask<?> task) {
    Runnable body = task instanceof Runnable runnable ? runnable : task::quietlyInvoke;
    execute(body);
  }

  @Override
  public <T> ForkJoinTask<T> submit(ForkJoinTask<T> task) {
    execute(task);
    return task;
  }

  @Override
  public ForkJoinTask<?> submit(Runnable task) {
    return submit(ForkJoinTask.adapt(task));
  }

  @Override
  public <T> ForkJoinTask<T> submit(Runnable task, T result) {
    return submit(ForkJoinTask.adapt(task, result));
  }

  @Override
  public <T> ForkJoinTask<T> submit(Callable<T> task) {
    return submit(ForkJoinTask.adapt(task));
  }

  @Override
  public <T> ForkJoinTask<T> externalSubmit(ForkJoinTask<T> task) {
    return submit(task);
  }

  @Override
  public <T> ForkJoinTask<T> lazySubmit(ForkJoinTask<T> task) {
    return submit(task);
  }

  /** JDK 25 calls it on a carrier, for each timed wait. JDK 21 has a timer thread of its own. */
  @Override
  public @Nullable ScheduledFuture<?> schedule(Runnable command, long delay, TimeUnit unit) {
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
