package lib.tuned.fibers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;
import lib.tuned.SpinGuarded;
import lib.tuned.Ticket;
import lib.tuned.Waiter;

/**
 * Fibers that end together. The first failure cancels the others, and no way out of {@link #join}
 * or {@link #close} leaves one running. A fiber or a thread may own it, and its children may fork
 * into it too.
 *
 * {@snippet :
 * try (Scope scope = new Scope(scheduler)) {
 *   Fiber<String> user = scope.fork(() -> findUser());
 *   Fiber<Long> total = scope.fork(() -> sumOrders());
 *   scope.join(Duration.ofSeconds(1));
 *   return user.join() + total.join();
 * }
 * }
 */
public final class Scope extends SpinGuarded implements AutoCloseable {
  /** A server's scope lives long, and must not keep every child. Lower sweeps small scopes too. */
  private static final int FIRST_PRUNING = 1024;

  final @Nullable ScopeLocal.Binding bindings;
  private final Scheduler scheduler;

  // Plain: the lock guards them.
  private final List<Fiber<?>> unjoined = new ArrayList<>();
  private @Nullable Throwable firstFailure;
  private int pruneAt = FIRST_PRUNING;
  private boolean cancelled;
  private boolean closed;

  /** A scope whose fibers run on this scheduler. */
  public Scope(Scheduler scheduler) {
    this(scheduler, Fiber.bindings());
  }

  /** A scope whose fibers, and theirs in turn, get this value from the key. */
  public <T> Scope(Scheduler scheduler, ScopeLocal<T> key, T value) {
    this(scheduler, new ScopeLocal.Binding(key, value, Fiber.bindings()));
  }

  private Scope(Scheduler scheduler, @Nullable ScopeLocal.Binding bindings) {
    this.scheduler = Objects.requireNonNull(scheduler, "scheduler");
    this.bindings = bindings;
  }

  /** Starts a child. If the scope has failed or been cancelled, it starts as cancelled. */
  public <T> Fiber<T> fork(Callable<T> body) {
    scheduler.requireOpen();
    Fiber<T> child = new Fiber<>(scheduler, body, this);
    boolean tooLate;
    enter();
    try {
      if (closed) {
        throw new IllegalStateException("the scope is closed");
      }
      if (unjoined.size() >= pruneAt) {
        unjoined.removeIf(Fiber::hasEnded);
        pruneAt = Math.max(FIRST_PRUNING, 2 * unjoined.size());
      }
      unjoined.add(child);
      tooLate = cancelled;
    } finally {
      leave();
    }
    if (tooLate) {
      child.cancel();
    }
    scheduler.admit(child);
    return child;
  }

  /** Waits for every child, and throws the first failure. If interrupted, it cancels them first. */
  public void join() throws InterruptedException, ExecutionException {
    joinBy(Deadlines.NEVER);
  }

  /** {@link #join()} that cancels the children, and throws, once it has waited for so long. */
  public void join(Duration timeout)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!joinBy(Deadlines.after(Deadlines.nanosOf(timeout)))) {
      throw new TimeoutException("the scope's fibers did not end in " + timeout);
    }
  }

  /** Cancels every child, and any that is forked later. That is no failure. */
  public void cancel() {
    List<Fiber<?>> children;
    enter();
    try {
      children = cancelled ? List.of() : List.copyOf(unjoined);
      cancelled = true;
    } finally {
      leave();
    }
    children.forEach(Fiber::cancel);
  }

  /** Cancels the children that are left, and waits for them whatever happens to the caller. */
  @Override
  public void close() {
    cancelAndWait();
    enter();
    closed = true;
    leave();
    // An outsider may have forked meanwhile.
    cancelAndWait();
  }

  void fail(Throwable thrown) {
    enter();
    if (firstFailure == null) {
      firstFailure = thrown;
    }
    leave();
    cancel();
  }

  private boolean joinBy(long deadline) throws InterruptedException, ExecutionException {
    Fiber<?> child = newestAlive();
    try {
      while (child != null && await(child, deadline)) {
        child = newestAlive();
      }
      // Read before cancelling, as what a child throws after a timeout is not the cause.
      enter();
      Throwable thrown = firstFailure;
      leave();
      if (thrown != null) {
        throw new ExecutionException(thrown);
      }
      return child == null;
    } finally {
      if (child != null) {
        cancelAndWait();
      }
    }
  }

  private boolean await(Fiber<?> child, long deadline) throws InterruptedException {
    Fiber<?> owner = Fiber.current();
    if (owner == null) {
      return child.awaitEnd(deadline);
    }
    owner.joining = this;
    try {
      boolean ended = child.awaitEnd(deadline);
      if (owner.isCancelled()) {
        throw new InterruptedException();
      }
      return ended;
    } finally {
      owner.joining = null;
    }
  }

  private void cancelAndWait() {
    cancel();
    for (Fiber<?> child = newestAlive(); child != null; child = newestAlive()) {
      Waiter self = Fiber.parking().newWaiter();
      if (child.wakeAtEnd(new Ticket(self))) {
        self.awaitUninterruptibly();
      }
    }
  }

  /** The newest is joined first: the owner can run it itself, or else is woken only once. */
  private @Nullable Fiber<?> newestAlive() {
    enter();
    while (!unjoined.isEmpty() && unjoined.getLast().hasEnded()) {
      unjoined.removeLast();
    }
    Fiber<?> newest = unjoined.isEmpty() ? null : unjoined.getLast();
    leave();
    return newest;
  }
}
