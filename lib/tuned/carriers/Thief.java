package lib.tuned.carriers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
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
  private final List<Sighting> sightings = new ArrayList<>();

  // For each carrier, its turns at the latest look, and since when it has had just those.
  private long[] turnsSeen = {};
  private long[] seenSince = {};

  private long stoleAt = NONE;
  private long reluctantUntil;
  private boolean eager;
  private boolean sawLife;
  private int relieved;

  private record Sighting(ReadyQueue<Runnable> queue, ReadyQueue.Mark mark) {}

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

  /** Whether the latest look found a task waiting, or a turn given since the look before. */
  boolean sawLife() {
    return sawLife;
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
    sawLife = false;
    sightings.clear();
    if (carriers.idlers.busy() == 0 || !(sightOrSteal() || stealOverdue())) {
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
    Carrier[] all = all();
    relieved = (relieved + 1) % all.length;
    ReadyQueue<Runnable> queue = all[relieved].queue;
    if (!queue.isEmpty() && !all[relieved].equals(self)) {
      if (lengthOfTurn(relieved, queue.taken(), Deadlines.now()) > STUCK_NANOS) {
        stealFrom(queue);
      }
    }
  }

  private Carrier[] all() {
    Carrier[] all = carriers.all();
    if (turnsSeen.length < all.length) {
      turnsSeen = Arrays.copyOf(turnsSeen, all.length);
      seenSince = Arrays.copyOf(seenSince, all.length);
    }
    return all;
  }

  /** For how long this thief has seen that carrier in its present turn. */
  private long lengthOfTurn(int index, long turns, long now) {
    if (turns != turnsSeen[index]) {
      turnsSeen[index] = turns;
      seenSince[index] = now;
      sawLife = true;
    }
    return now - seenSince[index];
  }

  private boolean sightOrSteal() {
    Carrier[] all = all();
    long now = Deadlines.now();
    int first = ThreadLocalRandom.current().nextInt(all.length);
    for (int i = 0; i < all.length; i++) {
      int index = (first + i) % all.length;
      if (!all[index].equals(self) && sightOrSteal(index, all[index].queue, now)) {
        return true;
      }
    }
    return false;
  }

  private boolean sightOrSteal(int index, ReadyQueue<Runnable> queue, long now) {
    ReadyQueue.Mark mark = queue.mark();
    // A turn that has already lasted that long will probably go on.
    boolean inLongTurn = lengthOfTurn(index, mark.taken(), now) > PATIENCE_NANOS;
    if (queue.isEmpty()) {
      return false;
    }
    sawLife = true;
    sightings.add(new Sighting(queue, mark));
    return (eager || queue.size() >= BACKLOG || inLongTurn) && stealFrom(queue);
  }

  /** Watches the tasks that it has sighted, and steals one that outlasts its patience. */
  private boolean stealOverdue() {
    long now = Deadlines.now();
    boolean reluctant = now < reluctantUntil;
    for (long until = now + PATIENCE_NANOS; now < until && !sightings.isEmpty(); ) {
      for (long glance = now + GLANCE_NANOS; now < glance; now = Deadlines.now()) {
        Thread.onSpinWait();
      }
      if (!carriers.inbox.isEmpty()) {
        return false;
      }
      sightings.removeIf(seen -> !isHeldUp(seen, reluctant));
    }
    for (Sighting seen : sightings) {
      if (stealFrom(seen.queue)) {
        if (sightings.size() > 1) {
          carriers.idlers.spread();
        }
        return true;
      }
    }
    return false;
  }

  private static boolean isHeldUp(Sighting seen, boolean reluctant) {
    return seen.queue.taken() == seen.mark.taken()
        ? !seen.queue.isEmpty()
        : !reluctant && seen.queue.stillQueues(seen.mark);
  }

  private boolean stealFrom(ReadyQueue<Runnable> queue) {
    return queue.stealHalf(self.queue) || queue.stealNext(self.queue);
  }
}
