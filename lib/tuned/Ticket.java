package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A wait that any of several may end, and that is in no queue. Only the first claim counts. */
public final class Ticket {
  private static final VarHandle CLAIMED =
      Handles.field(MethodHandles.lookup(), "claimed", boolean.class);

  final Waiter waiter;
  private volatile boolean claimed;

  /** A ticket for the waiter's next wait. */
  public Ticket(Waiter waiter) {
    this.waiter = waiter;
  }

  /** Wakes the waiter, unless another has done so or it has given up. Returns whether it did. */
  public boolean wake() {
    boolean first = claim();
    if (first) {
      waiter.wake();
    }
    return first;
  }

  /** Blocks until woken. Returns false if one of {@link Deadlines} came first. */
  public boolean await(long deadline) throws InterruptedException {
    Waiter.Ending ending = waiter.await(deadline);
    return ending == Waiter.Ending.WOKEN || waiter.giveUp(ending, claim());
  }

  /** Whether waking it would do nothing. */
  public boolean isSpent() {
    return claimed;
  }

  boolean claim() {
    return !claimed && CLAIMED.compareAndSet(this, false, true);
  }
}
