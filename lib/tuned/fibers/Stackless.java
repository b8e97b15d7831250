package lib.tuned.fibers;

import java.util.concurrent.ExecutionException;
import lib.tuned.Ticket;
import lib.tuned.Waiter;

/**
 * A task that keeps its own place, as a compiled coroutine does, and so has no stack to save. It
 * waits through {@link lib.tuned.Halves}, and cannot be cancelled or time out.
 *
 * @param <T> the type of its result
 */
public abstract non-sealed class Stackless<T> extends Strand<T> {
  // How a step ends. Storing an enum would cost a collector's barrier at every yield.
  private static final byte WAITS = 0;
  private static final byte YIELDS = 1;
  private static final byte ENDS = 2;

  private final OwnWaiter waiter = new OwnWaiter();

  /** Plain: only its worker touches it. */
  private byte exit = WAITS;

  /** A task that is to run on this scheduler, once it is started. */
  protected Stackless(Scheduler scheduler) {
    super(scheduler);
  }

  /**
   * Goes on from where it left off, and must not throw. Before it returns, it has either queued its
   * {@link #waiter}, or called one of {@link #yields}, {@link #returns} and {@link #fails}.
   */
  protected abstract void step();

  /** Queues its first step. Call it once. */
  protected final void start() {
    scheduler.requireOpen();
    scheduler.admit(this);
  }

  /** What it queues in order to wait. */
  public final Waiter waiter() {
    return waiter;
  }

  /** Asks for another step, after the other tasks of its worker. */
  public final void yields() {
    exit = YIELDS;
  }

  /** Ends it with this result. */
  protected final void returns(T value) {
    result = value;
    exit = ENDS;
  }

  /** Ends it with this failure. */
  protected final void fails(Throwable thrown) {
    failure = thrown;
    exit = ENDS;
  }

  /** Returns true if the other has ended, and false if it has queued this one's waiter. */
  public final boolean beginJoin(Strand<?> other) {
    return other.hasEnded() || !other.wakeAtEnd(new Ticket(waiter));
  }

  /** What the other, which has ended, returned or threw. */
  public final <R> R endJoin(Strand<R> other) throws ExecutionException {
    return other.outcome();
  }

  @Override
  public final boolean isParked() {
    return waiter.isAsleep();
  }

  @Override
  final boolean runOn(Worker worker) {
    waiter.begin();
    worker.running = this;
    step();
    worker.running = null;
    if (exit == WAITS) {
      // Only now has it kept its place, so only now may another worker be allowed to resume it.
      return !waiter.fallAsleep();
    }
    if (exit == ENDS) {
      end(worker);
      return false;
    }
    exit = WAITS;
    return true;
  }

  private final class OwnWaiter extends Waiter {
    void begin() {
      renew();
    }

    @Override
    public boolean await() {
      throw new UnsupportedOperationException("a stackless task cannot block");
    }

    @Override
    protected void resume() {
      scheduler.resume(Stackless.this);
    }
  }
}
