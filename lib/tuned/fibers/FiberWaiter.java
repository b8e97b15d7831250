package lib.tuned.fibers;

import java.util.Objects;
import lib.tuned.Deadlines;
import lib.tuned.Timers;
import lib.tuned.Waiter;

/** How a fiber waits. It can be roused without cause, so each wait is a loop. */
final class FiberWaiter extends Waiter {
  private final Fiber<?> fiber;

  FiberWaiter(Fiber<?> fiber) {
    this.fiber = fiber;
  }

  Waiter renewed() {
    renew();
    return this;
  }

  @Override
  public boolean await() {
    while (!isWoken()) {
      fiber.clearAlert();
      if (fiber.isCancelled()) {
        return false;
      }
      fiber.block();
    }
    return true;
  }

  @Override
  protected Ending awaitUntil(long deadline) {
    Timers timers = Objects.requireNonNull(Worker.current()).timers;
    Timers.Timer timer =
        new Timers.Timer(deadline) {
          @Override
          protected void fire() {
            fiber.alert();
          }
        };
    timers.add(timer);
    try {
      while (!isWoken()) {
        boolean alerted = fiber.clearAlert();
        if (fiber.isCancelled()) {
          return Ending.INTERRUPTED;
        } else if (alerted && Deadlines.now() >= deadline) {
          return Ending.TIMED_OUT;
        }
        fiber.block();
      }
      return Ending.WOKEN;
    } finally {
      timers.remove(timer);
    }
  }

  @Override
  public void awaitUninterruptibly() {
    while (!isWoken()) {
      fiber.clearAlert();
      fiber.block();
    }
  }

  /** A cancellation is never cleared, so there is none to put back. */
  @Override
  protected void keepInterrupt() {}

  @Override
  protected void resume() {
    fiber.scheduler.resume(fiber);
  }
}
