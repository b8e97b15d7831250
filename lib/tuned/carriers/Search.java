package lib.tuned.carriers;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import lib.tuned.Deadlines;

/** What a carrier does while its queue is empty: it looks for tasks, and rests between looks. */
final class Search {
  /**
   * How long a task must have waited to be stolen. Lower, and a sender and its receiver end up on
   * two CPUs, fighting over their queue. Higher leaves CPUs idle beside real work.
   */
  private static final long PATIENCE_NANOS = 25_000;

  /** So many tasks in one queue are stolen at sight. Lower splits the parties to one channel. */
  private static final int BACKLOG = 16;

  /**
   * How long it waits for more work before its first rest. Lower pays for a wake-up after each
   * short gap, and higher costs CPU under a light load. On one CPU it would only delay that work.
   */
  private static final long LINGER_NANOS =
      Runtime.getRuntime().availableProcessors() > 1 ? 10_000 : 0;

  /** Linux adds 50 µs. Lower costs CPU, and higher delays a task whose waker goes on computing. */
  private static final long NAP_NANOS = 60_000;

  /** Lower takes a busy carrier's cache line more often. Higher spins for longer than need be. */
  private static final long GLANCE_NANOS = 2000;

  private final Carrier self;
  private final Carriers carriers;
  private final Idlers idlers;
  private final List<Sighting> sightings = new ArrayList<>();

  /** The other carriers' turns at the latest look. */
  private long turnsSeen;

  /** Whether the latest look found a task waiting or a turn given. */
  private boolean sawLife;

  private boolean hasWorked;

  private record Sighting(ReadyQueue<Runnable> queue, ReadyQueue.Mark mark) {}

  Search(Carrier self, Carriers carriers) {
    this.self = self;
    this.carriers = carriers;
    this.idlers = carriers.idlers;
  }

  /** Returns a task to run, and then no longer counts as a searcher. */
  Runnable findWork() {
    Runnable task = hasWorked && !idlers.areTooMany() && linger() ? self.queue.poll() : null;
    hasWorked = true;
    while (task == null) {
      boolean surplus = idlers.areTooMany();
      if (!surplus && look()) {
        task = self.queue.poll();
      } else if (surplus || !sawLife || !idlers.nap(self, NAP_NANOS)) {
        idlers.fallAsleep(self);
        carriers.sockets.handBack();
        self.awaitWaking();
      }
    }
    idlers.stopSearching();
    if (!self.queue.isEmpty() || !carriers.inbox.isEmpty()) {
      idlers.spread();
    }
    return task;
  }

  private boolean linger() {
    long until = Deadlines.now() + LINGER_NANOS;
    boolean found = idlers.busy() > 0 && look();
    while (!found && Deadlines.now() < until) {
      Thread.onSpinWait();
      found = self.takeFromInbox(1) || carriers.sockets.poll();
    }
    if (!found) {
      carriers.sockets.handBack();
    }
    return found;
  }

  private boolean look() {
    sawLife = false;
    if (self.takeFromInbox(1)) {
      return true;
    }
    return idlers.busy() > 0 && (sightOrStealBacklog() || stealOverdue());
  }

  private boolean sightOrStealBacklog() {
    sightings.clear();
    Carrier[] all = carriers.all();
    long turns = 0;
    int first = ThreadLocalRandom.current().nextInt(all.length);
    for (int i = 0; i < all.length; i++) {
      Carrier other = all[(first + i) % all.length];
      ReadyQueue<Runnable> queue = other.queue;
      turns += other.equals(self) ? 0 : queue.taken();
      if (queue.size() >= BACKLOG && queue.stealHalf(self.queue)) {
        return true;
      } else if (!queue.isEmpty()) {
        sightings.add(new Sighting(queue, queue.mark()));
      }
    }
    sawLife = turns != turnsSeen || !sightings.isEmpty();
    turnsSeen = turns;
    return false;
  }

  /** Watches the tasks that it has sighted, and steals one that outlasts its patience. */
  private boolean stealOverdue() {
    long now = Deadlines.now();
    for (long until = now + PATIENCE_NANOS; now < until && !sightings.isEmpty(); ) {
      for (long glance = now + GLANCE_NANOS; now < glance; now = Deadlines.now()) {
        Thread.onSpinWait();
      }
      if (self.takeFromInbox(1)) {
        return true;
      }
      sightings.removeIf(seen -> !seen.queue.stillHolds(seen.mark));
    }
    for (Sighting seen : sightings) {
      if (seen.queue.stealHalf(self.queue) || seen.queue.stealNext(self.queue)) {
        if (sightings.size() > 1) {
          idlers.spread();
        }
        return true;
      }
    }
    return false;
  }
}
