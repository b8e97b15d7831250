package lib.tuned.carriers;

import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/** What a carrier does while its queue is empty: it looks for tasks, and rests between looks. */
final class Search {
  /** On one CPU, waiting for work would only delay it. */
  private static final boolean SEVERAL_CPUS = Runtime.getRuntime().availableProcessors() > 1;

  /** How long it spins before its first rest. Higher takes the CPU from threads that bring work. */
  private static final long SPIN_NANOS = 3000;

  /** How long it polls sockets instead. Lower misses a client's next request. Higher costs CPU. */
  private static final long POLL_NANOS = 50_000;

  /** Linux adds 50 µs. Lower costs CPU, and higher delays a task whose waker goes on computing. */
  private static final long NAP_NANOS = 20_000;

  private final Carrier self;
  private final Carriers carriers;
  private final Idlers idlers;
  private final Thief thief;

  /** It polls on only if that would have paid the last time, so a light load costs no CPU. */
  private boolean lastGapWasShort;

  Search(Carrier self, Carriers carriers, Thief thief) {
    this.self = self;
    this.carriers = carriers;
    this.idlers = carriers.idlers;
    this.thief = thief;
  }

  /**
   * Returns a task to run, or null if it was stolen at once, and no longer counts as a searcher.
   */
  @Nullable
  Runnable findWork() {
    idlers.startSearching(self);
    long began = Deadlines.now();
    boolean inVain = thief.ranDry();
    if (inVain) {
      idlers.nap(self, NAP_NANOS);
    }
    boolean found = !inVain && !idlers.areTooMany() && linger(began);
    while (!found) {
      found = takeOrRest();
    }
    lastGapWasShort = Deadlines.now() - began <= POLL_NANOS;
    Runnable task = self.queue.poll();
    try {
      idlers.stopSearching(self);
      if (!self.queue.isEmpty()) {
        idlers.spread();
      }
    } catch (Throwable e) {
      self.queue.putNext(task);
      throw e;
    }
    return task;
  }

  /** Returns false after a nap or a sleep. */
  private boolean takeOrRest() {
    if (idlers.areTooMany()) {
      if (!self.handOverTasks()) {
        return true;
      }
      idlers.park(self);
    } else if (self.refill() || thief.steal()) {
      return true;
    } else if (!thief.sawWaiting() || !idlers.nap(self, NAP_NANOS)) {
      sleep();
    }
    return false;
  }

  /** Beside a napper, who polls, a sleeper in the poll would only be woken for others' sockets. */
  private void sleep() {
    if (carriers.sockets.areUsed() && !idlers.anyNaps()) {
      self.poller.sleep(self);
    } else {
      idlers.park(self);
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Nothing depends on it.
  private boolean linger(long began) {
    boolean polls = lastGapWasShort && carriers.sockets.areUsed();
    long until = began + (polls ? POLL_NANOS : SPIN_NANOS);
    boolean found = !self.queue.isEmpty() || thief.steal();
    while (!found && SEVERAL_CPUS && Deadlines.now() < until) {
      if (polls) {
        // The thread that is to write may be waiting for this CPU.
        Thread.yield();
      } else {
        Thread.onSpinWait();
      }
      found = self.refill() || (thief.isEager() && thief.steal());
    }
    thief.calmDown();
    return found;
  }
}
