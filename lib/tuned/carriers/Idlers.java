package lib.tuned.carriers;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Decides which idle carriers search and which sleep. It has no lock.
 *
 * <p>While any task waits, some carrier is searching, unless all that may run are busy. Whoever
 * queues a task then reads the count of searchers, and whoever stops searching lowers the count and
 * then looks for tasks. Both have a full fence between, so one of the two sees the other.
 *
 * <p>One searcher at a time may nap. It still counts, so a hand-off wakes no thread.
 */
final class Idlers {
  // Three counts in one word, so that they change together. A searcher is awake too.
  private static final long SEARCHING = 1L;
  private static final long AWAKE = 1L << 20;
  private static final long ALLOWED = 1L << 40;

  private final AtomicLong counts = new AtomicLong();
  private final AtomicReference<Member> napper = new AtomicReference<>();

  /** The latest first, as its caches are warmest. One is listed before it stops being awake. */
  private final Deque<Member> sleepers = new ConcurrentLinkedDeque<>();

  private final BooleanSupplier anyInInbox;
  private final BooleanSupplier anyInQueues;

  /** A carrier, as far as resting goes. It starts asleep. */
  abstract static class Member {
    private volatile boolean asleep = true;

    abstract Thread thread();

    /** It is a searcher when this returns. */
    final void awaitWaking() {
      while (asleep) {
        // An interrupt would end every park at once.
        Thread.interrupted();
        LockSupport.park();
      }
    }
  }

  Idlers(BooleanSupplier anyInInbox, BooleanSupplier anyInQueues) {
    this.anyInInbox = anyInInbox;
    this.anyInQueues = anyInQueues;
  }

  void enlist(Member added) {
    sleepers.addLast(added);
  }

  /** Changes how many may be awake. Returns false if that would be more than are enlisted. */
  boolean allow(int more, int enlisted) {
    long seen;
    do {
      seen = counts.get();
      if (count(seen, ALLOWED) + more > enlisted) {
        return false;
      }
    } while (!counts.compareAndSet(seen, seen + more * ALLOWED));
    if (more > 0) {
      lookAgain(0);
    }
    return true;
  }

  int allowed() {
    return count(counts.get(), ALLOWED);
  }

  int busy() {
    long seen = counts.get();
    return count(seen, AWAKE) - count(seen, SEARCHING);
  }

  boolean anyAwake() {
    return count(counts.get(), AWAKE) > 0;
  }

  boolean areTooMany() {
    long seen = counts.get();
    return count(seen, AWAKE) > count(seen, ALLOWED);
  }

  /** Says that a task waits behind a running one. */
  void keepWatch() {
    wakeIfSearchersAreUnder(1);
  }

  /** Says that a task waits in the inbox, which a nap must not delay. */
  void alert() {
    Member napping = napper.get();
    if (napping == null) {
      keepWatch();
    } else if (count(counts.get(), SEARCHING) <= 1) {
      if (napper.compareAndSet(napping, null)) {
        LockSupport.unpark(napping.thread());
      } else {
        keepWatch();
      }
    }
  }

  /** Wakes two. Each that finds more than it can do wakes two in turn, so the number doubles. */
  void spread() {
    wakeIfSearchersAreUnder(Integer.MAX_VALUE);
    wakeIfSearchersAreUnder(Integer.MAX_VALUE);
  }

  void startSearching() {
    counts.addAndGet(SEARCHING);
  }

  void stopSearching() {
    counts.addAndGet(-SEARCHING);
    lookAgain(1);
  }

  /** Returns false if another is napping already. */
  boolean nap(Member searcher, long nanos) {
    if (!napper.compareAndSet(null, searcher)) {
      return false;
    }
    if (!anyInInbox.getAsBoolean()) {
      Thread.interrupted();
      LockSupport.parkNanos(nanos);
    }
    napper.compareAndSet(searcher, null);
    return true;
  }

  /** The searcher's next step is {@link Member#awaitWaking}. */
  void fallAsleep(Member searcher) {
    searcher.asleep = true;
    sleepers.push(searcher);
    counts.addAndGet(-SEARCHING - AWAKE);
    lookAgain(0);
  }

  /**
   * Only a busy carrier has tasks in its queue. {@code known} is 1 if the caller sees to its own.
   */
  private void lookAgain(int known) {
    long seen = counts.get();
    boolean unwatched = count(seen, SEARCHING) == 0 && count(seen, AWAKE) > known;
    if (anyInInbox.getAsBoolean()) {
      alert();
    } else if (unwatched && hasRoom(seen) && anyInQueues.getAsBoolean()) {
      keepWatch();
    }
  }

  private void wakeIfSearchersAreUnder(int wanted) {
    for (long seen = counts.get();
        count(seen, SEARCHING) < wanted && hasRoom(seen);
        seen = counts.get()) {
      if (counts.compareAndSet(seen, seen + AWAKE + SEARCHING)) {
        Member sleeper = sleepers.pop();
        sleeper.asleep = false;
        LockSupport.unpark(sleeper.thread());
        return;
      }
    }
  }

  private static boolean hasRoom(long counts) {
    return count(counts, AWAKE) < count(counts, ALLOWED);
  }

  private static int count(long counts, long unit) {
    return (int) ((counts >>> Long.numberOfTrailingZeros(unit)) & (AWAKE - 1));
  }
}
