package lib.tuned.carriers;

import java.util.Arrays;
import lib.tuned.Deadlines;

/**
 * Decides what an idle carrier takes from the busy ones.
 *
 * <p>Moving a thread pays if it then has work to do. If it only blocks again, it was waiting for a
 * lock or a queue that its own carrier is using, and two CPUs now fight over that. So a thief goes
 * by how its latest theft turned out.
 */
final class Thief {
  /**
   * How long a task must have waited to be stolen. Lower, and a sender and its receiver end up on
   * two CPUs. Higher leaves CPUs idle beside real work.
   */
  private static final long PATIENCE_NANOS = 25_000;

  /** So many tasks in one queue are stolen at sight. Lower splits the parties to one channel. */
  private static final int BACKLOG = 16;

  /** A theft that gives less work than this was in vain. */
  private static final long WORTHWHILE_NANOS = 10_000;

  /** After a theft that gave this much work, it steals at sight. Lower splits those on one lock. */
  private static final long REWARDING_NANOS = 100_000;

  /** After a theft in vain, how long it leaves alone the carriers that keep giving turns. */
  private static final long RELUCTANCE_NANOS = 1_000_000;

  /** Lower takes a busy carrier's cache line more often. Higher spins for longer than need be. */
  private static final long GLANCE_NANOS = 2000;

  /** A busy carrier steals from a turn this long. Lower moves tasks between two that are busy. */
  private static final long STUCK_NANOS = 1_000_000;

  private static final long NONE = -1;

  private final Carrier self;
  private final Carriers carriers;

  /** One for each other carrier. They are kept, so that a search allocates nothing. */
  private View[] views = {};

  private long stoleAt = NONE;
  private long reluctantUntil;
  private boolean eager;
  private boolean sawWaiting;

  /** How many views have a task that it is waiting to steal. */
  private int watched;

  private int firstVictim;

  /** What it last saw of a carrier's queue. */
  private static final class View {
    final ReadyQueue<Runnable> queue;
    long turns;
    long since;
    long added;
    boolean watched;

    View(ReadyQueue<Runnable> queue) {
      this.queue = queue;
    }

    /** For how long the carrier has been seen in its present turn. */
    long lengthOfTurn(long now) {
      long taken = queue.taken();
      if (taken != turns) {
        turns = taken;
        since = now;
      }
      return now - since;
    }

    boolean isHeldUp(boolean reluctant) {
      return queue.taken() == turns ? !queue.isEmpty() : !reluctant && queue.stillQueues(added);
    }
  }

  Thief(Carrier self, Carriers carriers) {
    this.self = self;
    this.carriers = carriers;
  }

  /** Says that its carrier has run out of tasks. Returns whether it had stolen them in vain. */
  boolean ranDry() {
    eager = false;
    if (stoleAt == NONE) {
      return false;
    }
    long now = Deadlines.now();
    boolean inVain = now - stoleAt < WORTHWHILE_NANOS;
    reluctantUntil = inVain ? now + RELUCTANCE_NANOS : 0;
    eager = now - stoleAt > REWARDING_NANOS;
    stoleAt = NONE;
    return inVain;
  }

  /** Whether the latest look found a task waiting behind another. */
  boolean sawWaiting() {
    return sawWaiting;
  }

  boolean isEager() {
    return eager;
  }

  /** What it learned from its latest theft says nothing of the work that comes after a rest. */
  void calmDown() {
    eager = false;
  }

  /** Returns whether it has put a task into its carrier's queue. */
  boolean steal() {
    sawWaiting = false;
    if (!(sightOrSteal() || stealOverdue())) {
      return false;
    }
    stoleAt = Deadlines.now();
    return true;
  }

  /**
   * For a busy carrier, now and then. If no carrier is idle, nobody else would take a task from
   * behind a turn that never ends.
   */
  void relieveOne() {
    View view = nextVictim(views());
    if (view.queue != self.queue
        && !view.queue.isEmpty()
        && view.lengthOfTurn(Deadlines.now()) > STUCK_NANOS) {
      stealFrom(view);
    }
  }

  private View[] views() {
    Carrier[] all = carriers.all();
    if (views.length < all.length) {
      View[] grown = Arrays.copyOf(views, all.length);
      for (int i = views.length; i < all.length; i++) {
        grown[i] = new View(all[i].queue);
      }
      views = grown;
    }
    return views;
  }

  private View nextVictim(View[] all) {
    firstVictim = (firstVictim + 1) % all.length;
    return all[firstVictim];
  }

  private boolean sightOrSteal() {
    View[] all = views();
    long now = Deadlines.now();
    watched = 0;
    for (int i = 0; i < all.length; i++) {
      View view = nextVictim(all);
      if (view.queue != self.queue && sightOrSteal(view, now)) {
        return true;
      }
    }
    return false;
  }

  private boolean sightOrSteal(View view, long now) {
    view.added = view.queue.added();
    // A turn that has already lasted that long will probably go on.
    boolean inLongTurn = view.lengthOfTurn(now) > PATIENCE_NANOS;
    view.watched = !view.queue.isEmpty();
    if (!view.watched) {
      return false;
    }
    sawWaiting = true;
    watched++;
    return (eager || view.queue.size() >= BACKLOG || inLongTurn) && stealFrom(view);
  }

  /** Watches the tasks that it has sighted, and steals one that outlasts its patience. */
  private boolean stealOverdue() {
    long now = Deadlines.now();
    boolean reluctant = now < reluctantUntil;
    for (long until = now + PATIENCE_NANOS; now < until && watched > 0; ) {
      for (long glance = now + GLANCE_NANOS; now < glance; now = Deadlines.now()) {
        Thread.onSpinWait();
      }
      if (carriers.anyInInbox()) {
        return false;
      }
      for (View view : views) {
        if (view.watched && !view.isHeldUp(reluctant)) {
          view.watched = false;
          watched--;
        }
      }
    }
    for (View view : views) {
      if (view.watched && stealFrom(view)) {
        return true;
      }
    }
    return false;
  }

  private boolean stealFrom(View view) {
    return view.queue.stealHalf(self.queue) || view.queue.stealNext(self.queue);
  }
}
