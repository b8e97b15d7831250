package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;

/**
 * One wait of one task, and the message that changes hands when it ends.
 *
 * <p>The task and its waker race for {@code state}. If the waker is first, the task never sleeps;
 * if the task is, the waker resumes it. A waiter is not reused, so a late or second wake-up is
 * harmless.
 */
public abstract class Waiter {
  private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);
  private static final int AWAKE = 0;
  private static final int ASLEEP = 1;
  private static final int WOKEN = 2;

  private volatile int state;

  // Written before wake() and read after the wait, so state publishes them.
  long word;
  @Nullable Object item;
  boolean refused;

  @Nullable Waiter next;

  protected Waiter() {}

  static Waiter from(Parking parking) {
    return Objects.requireNonNull(parking.newWaiter(), "the parking made no waiter");
  }

  /** Blocks until woken. Returns false, with the interrupt cleared, if interrupted first. */
  public abstract boolean await();

  /** Makes the task run again. It is called once at most, and only after {@link #fallAsleep}. */
  protected abstract void resume();

  /** Blocks until woken, and keeps an interrupt for later. */
  public final void awaitUninterruptibly() {
    boolean interrupted = false;
    while (!await()) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public final void wake() {
    if ((int) STATE.getAndSet(this, WOKEN) == ASLEEP) {
      resume();
    }
  }

  /** Obliges the waker to call {@link #resume}. Returns false if it has come and gone. */
  public final boolean fallAsleep() {
    return STATE.compareAndSet(this, AWAKE, ASLEEP);
  }

  public final boolean isAsleep() {
    return state == ASLEEP;
  }

  protected final boolean isWoken() {
    return state == WOKEN;
  }

  /** Wakes a chain of waiters that have left their queue. */
  static void wakeAll(@Nullable Waiter first) {
    for (Waiter waiter = first; waiter != null; waiter = waiter.next) {
      waiter.wake();
    }
  }
}
