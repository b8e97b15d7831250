package lib.tuned.carriers;

import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/** What a carrier does while its queue is empty: it looks for tasks, and rests between looks. */
final class Search {
  /**
   * How long it waits for more work before its first rest. Lower pays for a wake-up after each
   * short gap, and higher costs CPU under a light load. On one CPU it would only delay that work.
   */
  private static final long LINGER_NANOS =
      Runtime.getRuntime().availableProcessors() > 1 ? 10_000 : 0;

  /** Linux adds 50 µs. Lower costs CPU, and higher delays a task whose waker goes on computing. */
  private static final long NAP_NANOS = 20_000;

  private final Carrier self;
  private final Carriers carriers;
  private final Idlers idlers;
  private final Thief thief;
  private boolean hasWorked;

  Search(Carrier self, Carriers carriers, Thief thief) {
    this.self = self;
    this.carriers = carriers;
    this.idlers = carriers.idlers;
    this.thief = thief;
  }

  /** Returns a task to run, and then no longer counts as a searcher. */
  Runnable findWork() {
    boolean inVain = thief.ranDry();
    Runnable task =
        hasWorked && !inVain && !idlers.areTooMany() && linger() ? self.queue.poll() : null;
    if (task == null) {
      carriers.sockets.handBack();
    }
    hasWorked = true;
    if (inVain) {
      idlers.nap(self, NAP_NANOS);
    }
    while (task == null) {
      task = takeOrWait();
    }
    idlers.stopSearching();
    if (!self.queue.isEmpty() || !carriers.inbox.isEmpty()) {
      idlers.spread();
    }
    return task;
  }

  /** Returns null after a nap or a sleep. */
  private @Nullable Runnable takeOrWait() {
    boolean surplus = idlers.areTooMany();
    if (!surplus && (self.takeFromInbox(1) || thief.steal())) {
      return self.queue.poll();
    }
    if (surplus || !thief.sawLife() || !idlers.nap(self, NAP_NANOS)) {
      idlers.fallAsleep(self);
      carriers.sockets.handBack();
      self.awaitWaking();
    }
    return null;
  }

  private boolean linger() {
    long until = Deadlines.now() + LINGER_NANOS;
    boolean found = thief.steal();
    while (!found && Deadlines.now() < until) {
      Thread.onSpinWait();
      found =
          self.takeFromInbox(1) || carriers.sockets.poll() || (thief.isEager() && thief.steal());
    }
    thief.calmDown();
    return found;
  }
}
