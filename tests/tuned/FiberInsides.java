package lib.tuned.fibers;

import java.util.ArrayList;
import java.util.List;
import lib.tuned.Deadlines;

/** What the tests need of the scheduler's insides. */
public final class FiberInsides {
  private FiberInsides() {}

  /** Fires every timer of the calling fiber's worker, and returns their fibers in that order. */
  public static List<Fiber<?>> fireAllTimers() {
    Worker worker = Worker.current();
    List<Fiber<?>> fired = new ArrayList<>();
    while (worker.timers.earliest() != Deadlines.NEVER) {
      worker.timers.fire(worker.timers.earliest());
      fired.add((Fiber<?>) worker.queue.pollNext());
    }
    fired.forEach(worker::admit);
    return fired;
  }
}
