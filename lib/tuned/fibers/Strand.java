package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import lib.tuned.Deadlines;
import lib.tuned.Handles;
import lib.tuned.Nullable;
import lib.tuned.Parking;
import lib.tuned.Ticket;

/**
 * What a {@link Scheduler} gives turns to: a {@link Fiber}, or a {@link Stackless} task.
 *
 * @param <T> the type of its result
 */
@SuppressWarnings("ReferenceEquality") // ENDED is known by its identity.
public abstract sealed class Strand<T> permits Fiber, Stackless {
  private static final VarHandle JOINERS =
      Handles.field(MethodHandles.lookup(), "joiners", Joiner.class);

  /** Stands in for the joiners once it has ended. */
  private static final Joiner ENDED = new Joiner(new Ticket(Parking.threads().newWaiter()), null);

  final Scheduler scheduler;

  // Plain: written before the joiners become ENDED, and read after that is seen.
  @Nullable T result;
  @Nullable Throwable failure;

  private volatile @Nullable Joiner joiners;

  Strand(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Runs it until it blocks, yields or ends. Returns whether it is ready for another turn. */
  abstract boolean runOn(Worker worker);

  /** Whether it is blocked and has left its worker. The answer may be out of date at once. */
  public abstract boolean isParked();

  /**
   * Waits, as a fiber or a thread, for what the body returns or throws. A fiber may run the task on
   * its own stack, and then notices a cancellation only once the task blocks or ends.
   */
  public final T join() throws InterruptedException, ExecutionException {
    awaitEnd(Deadlines.NEVER);
    return outcome();
  }

  /** {@link #join()} that throws once it has waited for so long. The task goes on. */
  public final T join(Duration timeout)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!awaitEnd(Deadlines.after(Deadlines.nanosOf(timeout)))) {
      throw new TimeoutException("the task did not end in " + timeout);
    }
    return outcome();
  }

  /** Whether its body has returned or thrown. */
  public final boolean hasEnded() {
    return joiners == ENDED;
  }

  /** Returns false if the deadline came first. */
  final boolean awaitEnd(long deadline) throws InterruptedException {
    if (hasEnded() || (deadline == Deadlines.NEVER && Fiber.hostUntilEnd(this))) {
      return true;
    }
    Ticket ticket = new Ticket(Fiber.parking().newWaiter());
    return !wakeAtEnd(ticket) || ticket.await(deadline);
  }

  /** Returns false if it has ended already. */
  final boolean wakeAtEnd(Ticket ticket) {
    while (true) {
      Joiner first = joiners;
      if (first == ENDED) {
        return false;
      }
      // Otherwise a join that keeps timing out would make the list grow.
      Joiner others = first;
      while (others != null && others.ticket.isSpent()) {
        others = others.next;
      }
      if (JOINERS.compareAndSet(this, first, new Joiner(ticket, others))) {
        return true;
      }
    }
  }

  @SuppressWarnings("NullAway") // The result is null only if the body returned that.
  final T outcome() throws ExecutionException {
    if (failure != null) {
      throw new ExecutionException(failure);
    }
    return result;
  }

  final void end(Worker worker) {
    if (failure != null) {
      failed(worker, failure);
    }
    Joiner first = (Joiner) JOINERS.getAndSet(this, ENDED);
    for (Joiner joiner = first; joiner != null; joiner = joiner.next) {
      joiner.ticket.wake();
    }
  }

  /** As for a thread: a task that nobody joins must not die unnoticed. */
  void failed(Worker worker, Throwable thrown) {
    try {
      worker.getUncaughtExceptionHandler().uncaughtException(worker, thrown);
    } catch (Throwable ignored) {
      // The JVM ignores what a handler throws, too. The worker has other tasks to run.
    }
  }

  private record Joiner(Ticket ticket, @Nullable Joiner next) {}
}
