package lib.tuned.fibers;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.vm.Continuation;
import jdk.internal.vm.ContinuationScope;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;
import lib.tuned.Parking;
import lib.tuned.Waiter;

/**
 * A task with a stack of its own. It leaves its worker when it joins, {@link #sleep}s, waits for a
 * {@link Connection}, or blocks on one of this library's channels or locks.
 *
 * <p>It is not a Thread. Nothing preempts it, any other blocking holds up its worker, and it must
 * not depend on the thread under it. So it must not block inside {@code synchronized}, and must not
 * use a ReentrantLock or a ThreadLocal: the compiler may read the current thread once for a whole
 * method, during which the fiber can move.
 *
 * @param <T> the type of its result
 */
public final class Fiber<T> extends Strand<T> {
  private static final ContinuationScope FIBERS = new ContinuationScope("fibers");
  private static final Parking PARKING = new FiberParking();
  private static final long PINNED_NAP_NANOS = 100_000;

  private final Callable<T> body;
  private final @Nullable Scope scope;

  // Plain: only its worker touches them, and a fiber moves through a queue or a waiter's state.
  /** Exists only from the first turn to the last, so that a queued or ended fiber is small. */
  private @Nullable Stack stack;

  private boolean blocking;

  /** Made at the first wait, and used for all. */
  private volatile @Nullable FiberWaiter waiter;

  private volatile boolean cancelled;

  /** The scope that it is joining. Its children may be running on top of this fiber's stack. */
  volatile @Nullable Scope joining;

  /**
   * Says that a wait should look again at its deadline and at {@code cancelled}. An alert writes
   * this and then tries to rouse, and a worker makes the fiber fall asleep and then reads this. All
   * four accesses are volatile, so one of the two sees the other.
   */
  private volatile boolean alerted;

  Fiber(Scheduler scheduler, Callable<T> body, @Nullable Scope scope) {
    super(scheduler);
    this.body = Objects.requireNonNull(body, "body");
    this.scope = scope;
  }

  /**
   * Parking for fibers, which threads may use too. The default one takes a step more to get here.
   */
  public static Parking parking() {
    return PARKING;
  }

  /** Lets the other fibers of this worker run first. */
  public static void yieldNow() {
    if (current() == null) {
      throw new IllegalStateException("only a fiber can yield");
    }
    Continuation.yield(FIBERS);
  }

  /** Waits, as a fiber or a thread, for at least so long. */
  public static void sleep(Duration time) throws InterruptedException {
    long deadline = Deadlines.after(Deadlines.nanosOf(time));
    if (PARKING.newWaiter().await(deadline) == Waiter.Ending.INTERRUPTED) {
      throw new InterruptedException();
    }
  }

  /** Whether the caller is a fiber that has been cancelled. It is for loops that never wait. */
  public static boolean isCallerCancelled() {
    Fiber<?> fiber = current();
    return fiber != null && fiber.cancelled;
  }

  /**
   * Makes its present wait and every later one throw InterruptedException, other than those that
   * cannot be interrupted. Unlike an interrupt, this is never cleared. The body still runs, and
   * ending with that exception is not reported as a failure, except to those who join it.
   */
  public void cancel() {
    cancelled = true;
    Scope joined = joining;
    // Under a child, it cannot cancel the scope itself.
    if (joined != null && !isParked()) {
      joined.cancel();
    }
    alert();
  }

  @Override
  public boolean isParked() {
    Waiter own = waiter;
    return own != null && own.isAsleep();
  }

  void alert() {
    alerted = true;
    Waiter own = waiter;
    if (own != null && own.rouse()) {
      scheduler.resume(this);
    }
  }

  /** Returns whether there was one. */
  boolean clearAlert() {
    if (!alerted) {
      return false;
    }
    alerted = false;
    return true;
  }

  boolean isCancelled() {
    return cancelled;
  }

  /** Gives up the worker until the waiter is woken or roused. It may return sooner. */
  void block() {
    if (Objects.requireNonNull(Worker.current()).hostNext(this)) {
      return;
    }
    blocking = true;
    boolean left = Continuation.yield(FIBERS);
    blocking = false;
    if (!left) {
      // A native frame, as under a class initializer, keeps a stack from being saved.
      Objects.requireNonNull(Worker.current()).tendPinned();
      LockSupport.parkNanos(PINNED_NAP_NANOS);
    }
  }

  @Override
  boolean runOn(Worker worker) {
    Stack own = stack;
    if (own == null) {
      own = new Stack(this::runBody);
      stack = own;
    }
    worker.running = this;
    own.run();
    worker.running = null;
    if (own.isDone()) {
      stack = null;
      end(worker);
      return false;
    }
    if (!blocking) {
      return true;
    }
    // Only now is the stack saved, so only now may another worker be allowed to resume it.
    Waiter blockedOn = Objects.requireNonNull(waiter);
    return !blockedOn.fallAsleep() || (alerted && blockedOn.rouse());
  }

  @Override
  void failed(Worker worker, Throwable thrown) {
    if (cancelled && thrown instanceof InterruptedException) {
      return;
    }
    if (scope == null) {
      super.failed(worker, thrown);
    } else {
      scope.fail(thrown);
    }
  }

  /** Has the caller, if it is a fiber, run what it is about to join. Returns whether that ended. */
  static boolean hostUntilEnd(Strand<?> joined) {
    Worker worker = Worker.current();
    return worker != null
        && worker.running instanceof Fiber<?> host
        && !host.cancelled
        && worker.hostJoined(host, joined)
        && joined.hasEnded();
  }

  /** What the caller's scope has bound. */
  static @Nullable ScopeLocal.Binding bindings() {
    Fiber<?> fiber = current();
    return fiber == null || fiber.scope == null ? null : fiber.scope.bindings;
  }

  private void runBody() {
    try {
      result = body.call();
    } catch (Throwable thrown) {
      failure = thrown;
    }
  }

  static @Nullable Fiber<?> current() {
    Worker worker = Worker.current();
    return worker != null && worker.running instanceof Fiber<?> fiber ? fiber : null;
  }

  private static final class FiberParking implements Parking {
    private final Parking outsiders = Parking.threads();

    @Override
    public Waiter newWaiter() {
      Fiber<?> fiber = current();
      if (fiber == null) {
        return outsiders.newWaiter();
      }
      FiberWaiter own = fiber.waiter;
      if (own == null) {
        own = new FiberWaiter(fiber);
        fiber.waiter = own;
      }
      return own.renewed();
    }

    @Override
    public boolean interrupted() {
      Fiber<?> fiber = current();
      return fiber == null ? outsiders.interrupted() : fiber.cancelled;
    }
  }

  private static final class Stack extends Continuation {
    Stack(Runnable body) {
      super(FIBERS, body);
    }

    /** Makes yield return false, where it would throw with the waiter still in its queue. */
    @Override
    protected void onPinned(Pinned reason) {}
  }
}
