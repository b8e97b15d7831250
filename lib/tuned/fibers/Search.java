package lib.tuned.fibers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Deadlines;

/** What a worker does while its queue is empty: it looks for tasks, and rests between looks. */
record Search(Worker worker, Scheduler scheduler) {
  /**
   * How long a task must have waited to be stolen. Lower, and a sender and its receiver end up on
   * two CPUs, fighting over their channel. Higher leaves CPUs idle beside real work.
   */
  private static final long PATIENCE_NANOS = 20_000;

  /** The watcher's naps double from this one while it finds nothing. Lower costs CPU. */
  private static final long FIRST_NAP_NANOS = 50_000;

  /** About the longest that a ready task waits beside an idle worker. Lower costs CPU. */
  private static final long LONGEST_NAP_NANOS = 1_000_000;

  /** Waits until the queue has something. Returns false if the scheduler was closed instead. */
  boolean findWork() {
    long nap = FIRST_NAP_NANOS;
    while (!scheduler.isClosed()) {
      if (look()) {
        return true;
      }
      // An interrupt that a task left behind would end every rest at once.
      Thread.interrupted();
      Idlers.Rest rest = scheduler.idlers.restFor(worker);
      switch (rest) {
        case NONE -> Thread.onSpinWait();
        case NAP -> parkUntil(Math.min(Deadlines.after(nap), earliestTimer()));
        case POLL -> awaitSockets();
        case SLEEP -> parkUntil(worker.timers.earliest());
      }
      nap = rest == Idlers.Rest.NAP ? Math.min(2 * nap, LONGEST_NAP_NANOS) : FIRST_NAP_NANOS;
    }
    return false;
  }

  private boolean look() {
    long now = Deadlines.now();
    worker.adopt(scheduler.inbox.stealHalf(Long.MAX_VALUE));
    for (Worker any : scheduler.workers) {
      any.timers.fire(now);
    }
    scheduler.poller.pollIfNeglected(now);
    if (worker.queue.isEmpty() && scheduler.idlers.anyWatched()) {
      stealOverdue(now + PATIENCE_NANOS);
    }
    return !worker.queue.isEmpty();
  }

  /** Looks at the other workers twice, and steals what was waiting both times. */
  private void stealOverdue(long secondLook) {
    List<Sighting> sightings = new ArrayList<>();
    for (Worker victim : scheduler.workers) {
      sightings.add(new Sighting(victim, victim.queue.mark(), victim.turns()));
    }
    while (Deadlines.now() < secondLook) {
      if (!scheduler.inbox.isEmpty()) {
        return;
      }
      Thread.onSpinWait();
    }
    for (int i = 0; i < sightings.size() && worker.queue.isEmpty(); i++) {
      worker.adopt(sightings.get(i).overdue());
    }
  }

  private void awaitSockets() {
    try {
      scheduler.poller.awaitAndRelease(worker.timers.earliest());
    } finally {
      scheduler.idlers.stoppedPolling();
    }
  }

  private long earliestTimer() {
    long earliest = Deadlines.NEVER;
    for (Worker any : scheduler.workers) {
      earliest = Math.min(earliest, any.timers.earliest());
    }
    return earliest;
  }

  private static void parkUntil(long deadline) {
    if (deadline == Deadlines.NEVER) {
      LockSupport.park();
    } else {
      LockSupport.parkNanos(deadline - Deadlines.now());
    }
  }

  private record Sighting(Worker victim, long mark, int turns) {
    List<Strand<?>> overdue() {
      List<Strand<?>> stolen = victim.queue.stealHalf(mark);
      if (victim.turns() != turns) {
        return stolen;
      }
      Strand<?> next = stolen.isEmpty() ? victim.queue.pollNext() : null;
      if (next != null || !stolen.isEmpty()) {
        victim.pace.heldUp();
      }
      return next == null ? stolen : List.of(next);
    }
  }
}
