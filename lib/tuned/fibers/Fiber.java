package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;
import lib.tuned.Handles;
import lib.tuned.Nullable;
import lib.tuned.Parking;
import lib.tuned.Waiter;

/**
 * A task with a stack of its own, which leaves its worker when it blocks in {@link #join} or on a
 * channel or lock that was made with {@link #parking}.
 *
 * <p>It is not a Thread. Nothing preempts or interrupts it, any other blocking holds up its worker,
 * and it must not block while it depends on the thread under it: inside {@code synchronized}, with
 * a ReentrantLock held, or between uses of a ThreadLocal.
 */
@SuppressWarnings("ReferenceEquality") // ENDED is known by its identity.
public final class Fiber<T> {
  private static final ContinuationScope SCOPE = new ContinuationScope("fibers");
  private static final VarHandle JOINERS =
      Handles.field(MethodHandles.lookup(), "joiners", Joiner.class);
  private static final Parking OUTSIDERS = Parking.threads();

  /** Stands in for the joiners once the fiber has ended. */
  private static final Joiner ENDED = new Joiner(OUTSIDERS.newWaiter(), null);

  private final Scheduler scheduler;
  private final Callable<T> body;

  /** Exists only from the first turn to the last, so that a queued or ended fiber is small. */
  private @Nullable Stack stack;

  private @Nullable Waiter blockedOn;
  private @Nullable T result;
  private @Nullable Throwable failure;
  private volatile @Nullable Joiner joiners;

  Fiber(Scheduler scheduler, Callable<T> body) {
    this.scheduler = scheduler;
    this.body = Objects.requireNonNull(body, "body");
  }

  /** Parking for a channel or lock that fibers use. Threads may use it too. */
  public static Parking parking() {
    return Fiber::newWaiter;
  }

  /** Lets the other fibers of this worker run first. */
  public static void yieldNow() {
    if (current() == null) {
      throw new IllegalStateException("only a fiber can yield");
    }
    Continuation.yield(SCOPE);
  }

  /** Waits, as a fiber or a thread, for what the body returns or throws. */
  @SuppressWarnings("NullAway") // The result is null only if the body returned that.
  public T join() throws InterruptedException, ExecutionException {
    if (!hasEnded()) {
      awaitEnd();
    }
    if (failure != null) {
      throw new ExecutionException(failure);
    }
    return result;
  }

  /** Whether it is blocked and has left its worker. The answer may be out of date at once. */
  public boolean isParked() {
    Waiter waiter = blockedOn;
    return waiter != null && waiter.isAsleep();
  }

  /** Runs it until it blocks, yields or ends. */
  void runOn(Worker worker) {
    Stack own = stack;
    if (own == null) {
      own = new Stack(this::runBody);
      stack = own;
    }
    worker.running = this;
    own.run();
    worker.running = null;
    // Only now is the stack saved, so only now may another worker be allowed to resume it.
    Waiter waiter = blockedOn;
    if (own.isDone()) {
      end(worker);
    } else if (waiter == null || !waiter.fallAsleep()) {
      worker.queue.add(this);
    }
  }

  private void runBody() {
    try {
      result = body.call();
    } catch (Throwable thrown) {
      failure = thrown;
    }
  }

  private void end(Worker worker) {
    stack = null;
    if (failure != null) {
      report(worker, failure);
    }
    Joiner first = (Joiner) JOINERS.getAndSet(this, ENDED);
    for (Joiner joiner = first; joiner != null; joiner = joiner.next) {
      joiner.waiter.wake();
    }
  }

  /** As for a thread: a fiber that nobody joins must not die unnoticed. */
  private static void report(Worker worker, Throwable failure) {
    try {
      worker.getUncaughtExceptionHandler().uncaughtException(worker, failure);
    } catch (Throwable ignored) {
      // The JVM ignores what a handler throws, too. The worker has other fibers to run.
    }
  }

  private boolean hasEnded() {
    return joiners == ENDED;
  }

  private void awaitEnd() throws InterruptedException {
    Waiter self = newWaiter();
    Joiner others;
    do {
      others = joiners;
      if (others == ENDED) {
        return;
      }
    } while (!JOINERS.compareAndSet(this, others, new Joiner(self, others)));
    if (!self.await()) {
      throw new InterruptedException();
    }
  }

  private static @Nullable Fiber<?> current() {
    Worker worker = Worker.current();
    return worker == null ? null : worker.running;
  }

  private static Waiter newWaiter() {
    Fiber<?> fiber = current();
    return fiber == null ? OUTSIDERS.newWaiter() : fiber.new FiberWaiter();
  }

  private record Joiner(Waiter waiter, @Nullable Joiner next) {}

  private static final class Stack extends Continuation {
    Stack(Runnable body) {
      super(SCOPE, body);
    }

    /** Makes yield return false, where it would throw with the waiter still in its queue. */
    @Override
    protected void onPinned(Pinned reason) {}
  }

  private final class FiberWaiter extends Waiter {
    private static final long PINNED_NAP_NANOS = 100_000;

    @Override
    public boolean await() {
      Worker worker = Objects.requireNonNull(Worker.current());
      while (worker.hostNext(Fiber.this)) {
        if (isWoken()) {
          return true;
        }
      }
      blockedOn = this;
      if (!Continuation.yield(SCOPE)) {
        holdWorker();
      }
      blockedOn = null;
      return true;
    }

    /** A native frame, as under a class initializer, keeps a stack from being saved. */
    private void holdWorker() {
      while (!isWoken()) {
        LockSupport.parkNanos(PINNED_NAP_NANOS);
      }
    }

    @Override
    protected void resume() {
      scheduler.resume(Fiber.this);
    }
  }
}
