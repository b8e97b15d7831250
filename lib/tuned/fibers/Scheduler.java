//SOURCES *.java ../*.java
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED
//COMPILE_OPTIONS --add-exports=java.base/jdk.internal.access=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED
//RUNTIME_OPTIONS --add-exports=java.base/jdk.internal.access=ALL-UNNAMED

package lib.tuned.fibers;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import lib.tuned.Spacing;

/**
 * Runs many {@link Fiber}s and {@link Stackless} tasks on a few worker threads.
 *
 * <p>Like Go's scheduler (runtime/proc.go), it gives each worker a queue and a run-next slot, has
 * one more queue for work from outside, and lets a thief take half of a queue. It departs from Go
 * in when work moves. A worker that makes a fiber ready tells nobody. Instead one idle worker keeps
 * watch, and steals only what has been kept waiting. Fibers that hand off to each other quickly so
 * stay on one CPU, and any that are held up spread out.
 */
public final class Scheduler implements AutoCloseable {
  final RunQueue<Strand<?>> inbox = new RunQueue<>();
  final Poller poller = new Poller();
  final Idlers idlers = new Idlers(inbox, poller);
  final List<Worker> workers;
  private volatile boolean closed;

  /** Work that may block and has no result. */
  @FunctionalInterface
  public interface Action {
    /** Does the work. */
    void run() throws Exception;
  }

  /** Starts this many daemon threads. */
  public Scheduler(int workerCount) {
    if (workerCount < 1) {
      throw new IllegalArgumentException("workers must be 1 or more, not " + workerCount);
    }
    workers = Stream.generate(() -> new Worker(this)).limit(workerCount).toList();
    Spacing.start(workers);
  }

  /** Starts a fiber, from another fiber or from any thread. */
  public <T> Fiber<T> spawn(Callable<T> body) {
    requireOpen();
    Fiber<T> fiber = new Fiber<>(this, body, null);
    admit(fiber);
    return fiber;
  }

  /** {@link #spawn} for a body that has no result. */
  public Fiber<Void> start(Action body) {
    Objects.requireNonNull(body, "body");
    return spawn(
        () -> {
          body.run();
          return null;
        });
  }

  /** Tells the workers to stop. Fibers that have not ended never will, so join them first. */
  @Override
  public void close() {
    closed = true;
    workers.forEach(LockSupport::unpark);
    poller.close();
  }

  boolean isClosed() {
    return closed;
  }

  void requireOpen() {
    if (closed) {
      throw new RejectedExecutionException("the scheduler is closed");
    }
  }

  void admit(Strand<?> task) {
    Worker worker = Worker.current();
    if (worker != null && worker.belongsTo(this)) {
      worker.admit(task);
    } else {
      submit(task);
    }
  }

  void resume(Strand<?> task) {
    Worker worker = Worker.current();
    if (worker != null && worker.belongsTo(this)) {
      worker.resume(task);
    } else {
      submit(task);
    }
  }

  private void submit(Strand<?> task) {
    // If there was work already, a worker has been alerted, and it will ask for the next.
    if (inbox.add(task)) {
      idlers.alert();
    }
  }
}
