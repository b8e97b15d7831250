package lib.tuned;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/**
 * A task's wait, and the message that changes hands when it ends.
 *
 * <p>The task and its waker race for {@code state}. If the waker is first, the task never sleeps;
 * if the task is, the waker resumes it. A wait has one waker at most: whoever takes the waiter from
 * its queue, or claims its {@link Ticket}. A task may therefore use one waiter for all its waits,
 * and the waker must not touch it after {@link #wake}.
 */
public abstract class Waiter {
  private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", int.class);
  private static final int AWAKE = 0;
  private static final int ASLEEP = 1;
  private static final int WOKEN = 2;
  private static final long NAP_NANOS = 100_000;

  /** Why a task stopped waiting. */
  public enum Ending {
    /** It was woken. */
    WOKEN,
    /** Its deadline came first. */
    TIMED_OUT,
    /** Its thread was interrupted, or its fiber cancelled, first. */
    INTERRUPTED
  }

  private volatile int state;

  // Plain: the queue's lock publishes them to the waker, and state publishes them back.
  long word;
  @Nullable Object item;
  boolean sending;
  boolean refused;

  // Plain: under the queue's lock, and then the waker's alone.
  boolean queued;
  @Nullable Waiter next;
  @Nullable Waiter previous;

  /** A waiter that is awake. */
  protected Waiter() {}

  static Waiter from(Parking parking) {
    return Objects.requireNonNull(parking.newWaiter(), "the parking made no waiter");
  }

  /** Blocks until woken. Returns false, with a thread's interrupt cleared, if interrupted first. */
  public abstract boolean await();

  /** Blocks until woken, or until one of {@link Deadlines}. */
  public final Ending await(long deadline) {
    if (deadline != Deadlines.NEVER) {
      return awaitUntil(deadline);
    }
    return await() ? Ending.WOKEN : Ending.INTERRUPTED;
  }

  /**
   * A wait that does have a deadline. Unless overridden, it parks the calling thread: for the whole
   * time if the waiter has fallen asleep, and otherwise in naps.
   */
  protected Ending awaitUntil(long deadline) {
    while (!isWoken()) {
      long left = deadline - Deadlines.now();
      if (Thread.interrupted()) {
        return Ending.INTERRUPTED;
      } else if (left <= 0) {
        return Ending.TIMED_OUT;
      }
      LockSupport.parkNanos(isAsleep() ? left : Math.min(left, NAP_NANOS));
    }
    return Ending.WOKEN;
  }

  /** Makes the task run again. It is called at most once for each {@link #fallAsleep}. */
  protected abstract void resume();

  /** Blocks until woken, and keeps an interrupt for later. */
  public void awaitUninterruptibly() {
    boolean interrupted = false;
    while (!await()) {
      interrupted = true;
    }
    if (interrupted) {
      keepInterrupt();
    }
  }

  /** Puts back the interrupt that a wait has cleared. */
  protected void keepInterrupt() {
    Thread.currentThread().interrupt();
  }

  /** Ends a wait that was given up. Returns whether a waker came first, so that it counts. */
  final boolean giveUp(Ending why, boolean withdrawn) throws InterruptedException {
    if (withdrawn) {
      if (why == Ending.INTERRUPTED) {
        throw new InterruptedException();
      }
      return false;
    }
    // A peer is already completing the operation, and leaving now would lose its message.
    awaitUninterruptibly();
    if (why == Ending.INTERRUPTED) {
      keepInterrupt();
    }
    return true;
  }

  /** Ends the wait. */
  public final void wake() {
    if ((int) STATE.getAndSet(this, WOKEN) == ASLEEP) {
      resume();
    }
  }

  /** Obliges the waker to call {@link #resume}. Returns false if it has come and gone. */
  public final boolean fallAsleep() {
    return STATE.compareAndSet(this, AWAKE, ASLEEP);
  }

  /** Undoes {@link #fallAsleep}. If it returns true, the caller has to make the task run. */
  public final boolean rouse() {
    return STATE.compareAndSet(this, ASLEEP, AWAKE);
  }

  /** Makes it ready for its task's next wait. Whatever publishes that wait publishes this too. */
  protected final void renew() {
    STATE.setOpaque(this, AWAKE);
  }

  /** Whether it has fallen asleep, and has been neither woken nor roused. */
  public final boolean isAsleep() {
    return state == ASLEEP;
  }

  /** Whether the wait has ended. */
  protected final boolean isWoken() {
    return state == WOKEN;
  }

  /** Whether the one that took it from a queue may wake it. Only a select's can be spoken for. */
  boolean claim() {
    return true;
  }

  /** Takes the message, and lets go of the sender if this is one. */
  final long takeWord() {
    long message = word;
    if (sending) {
      wake();
    }
    return message;
  }

  final @Nullable Object takeItem() {
    Object message = item;
    item = null;
    if (sending) {
      wake();
    }
    return message;
  }

  /** Wakes a chain of waiters that have left their queue. */
  static void wakeAll(@Nullable Waiter first) {
    Waiter waiter = first;
    while (waiter != null) {
      Waiter after = waiter.next;
      waiter.next = null;
      waiter.wake();
      waiter = after;
    }
  }
}
