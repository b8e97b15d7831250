package tests.tuned;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import lib.harness.Task;
import lib.tuned.fibers.Fiber;

/** A task on a virtual thread that a test can see block. */
record Background<T>(Thread thread, FutureTask<T> task) {
  /** Only a lost wake-up takes this long, however loaded the machine. */
  static final int PATIENCE_SECONDS = 60;

  static <T> Background<T> start(Callable<T> body) {
    FutureTask<T> task = new FutureTask<>(body);
    return new Background<>(Thread.startVirtualThread(task), task);
  }

  /** Starts the body, and returns when it is parked. */
  static <T> Background<T> blocked(Callable<T> body) throws InterruptedException {
    Background<T> started = start(body);
    while (started.thread.getState() != Thread.State.WAITING) {
      if (started.task.isDone()) {
        throw new AssertionError("the task did not block: " + started.task);
      }
      Thread.sleep(1);
    }
    return started;
  }

  static Background<Boolean> blockedDoing(Task body) throws InterruptedException {
    return blocked(
        () -> {
          body.run();
          return true;
        });
  }

  T result() throws Exception {
    return task.get(PATIENCE_SECONDS, SECONDS);
  }

  static <T> Fiber<T> parked(Fiber<T> fiber) throws InterruptedException {
    while (!fiber.isParked()) {
      if (fiber.hasEnded()) {
        throw new AssertionError("the fiber did not block");
      }
      Thread.sleep(1);
    }
    return fiber;
  }
}
