package lib.tuned.carriers;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * Decides when an idle carrier is woken. It has no lock, and allocates nothing.
 *
 * <p>While any task waits, some carrier is searching or has been called, unless all that may run
 * are busy. Whoever queues a task then reads the count of searchers, and whoever stops searching
 * lowers the count and then looks for tasks. Both have a full fence between, so one of the two sees
 * the other. One searcher at a time may nap. It still counts, so a hand-off wakes no thread.
 *
 * <p>A waker is any thread of the program, and its stack may overflow at any call. So each carrier
 * counts itself, and a waker only notes, afterwards, that it need not be called again.
 */
final class Idlers {
  // Three counts in one word, so that they change together. A searcher is awake too.
  private static final long SEARCHING = 1L;
  private static final long AWAKE = 1L << 20;
  private static final long ALLOWED = 1L << 40;

  private final AtomicLong counts = new AtomicLong();
  private final AtomicReference<Member> napper = new AtomicReference<>();
  private final Crew crew;

  /** The carriers, and what there is for them to do. */
  interface Crew {
    Member[] all();

    boolean anyInInbox();

    boolean anyInQueues();

    /** Wakes or starts a carrier, when no parked one can be called. */
    void callAnother();
  }

  /** A carrier, as far as resting goes. */
  abstract static class Member {
    /** Its part of the counts. Plain: only its own thread uses it. */
    private long counted;

    /** It rises as the carrier parks and as it wakes, so it is odd in between. */
    private volatile long phase;

    private volatile long calledInPhase;

    abstract void unpark();

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only its own thread writes it.
    private void nextPhase() {
      phase++;
    }
  }

  Idlers(Crew crew) {
    this.crew = crew;
    // This links the call.
    napper.compareAndSet(null, null);
  }

  /** Changes how many may be awake. Returns false if that would be more than the most. */
  boolean allow(int more, int most) {
    long seen;
    do {
      seen = counts.get();
      if (count(seen, ALLOWED) + more > most) {
        return false;
      }
    } while (!counts.compareAndSet(seen, seen + more * ALLOWED));
    return true;
  }

  int allowed() {
    return count(counts.get(), ALLOWED);
  }

  int busy() {
    long seen = counts.get();
    return count(seen, AWAKE) - count(seen, SEARCHING);
  }

  boolean areTooMany() {
    long seen = counts.get();
    return count(seen, AWAKE) > count(seen, ALLOWED);
  }

  boolean anyNaps() {
    return napper.get() != null;
  }

  /** Says that a task waits behind a running one. */
  void keepWatch() {
    if (count(counts.get(), SEARCHING) == 0) {
      call(1);
    }
  }

  /**
   * Says that a task waits in the inbox, which a nap must not delay. Nor must a carrier that was
   * called and cannot run yet: Linux often puts it behind its waker, who goes on submitting.
   */
  void alert() {
    Member napping = napper.get();
    if (napping != null
        && count(counts.get(), SEARCHING) <= 1
        && napper.compareAndSet(napping, null)) {
      napping.unpark();
    } else if (count(counts.get(), SEARCHING) == 0) {
      call(2);
    }
  }

  /** Wakes two. Each that finds more than it can do wakes two in turn, so the number doubles. */
  void spread() {
    call(2);
    call(2);
  }

  void startSearching(Member carrier) {
    countAs(carrier, AWAKE + SEARCHING);
  }

  void stopSearching(Member searcher) {
    countAs(searcher, AWAKE);
    lookAgain();
  }

  /** For a searcher that is about to sleep, and can be called already. */
  void stopCounting(Member searcher) {
    countAs(searcher, 0);
    lookAgain();
  }

  /** Returns false if another is napping already. */
  boolean nap(Member searcher, long nanos) {
    if (!napper.compareAndSet(null, searcher)) {
      return false;
    }
    if (!crew.anyInInbox()) {
      // An interrupt would end every park at once.
      Thread.interrupted();
      LockSupport.parkNanos(nanos);
    }
    napper.compareAndSet(searcher, null);
    return true;
  }

  /** It is a searcher again when this returns, maybe one too many. */
  void park(Member searcher) {
    try {
      prepareToPark(searcher);
      Thread.interrupted();
      LockSupport.park();
    } finally {
      searcher.nextPhase();
    }
    startSearching(searcher);
  }

  void prepareToPark(Member searcher) {
    searcher.nextPhase();
    stopCounting(searcher);
  }

  /** Calls a carrier if a task waits and nobody looks for it. */
  void lookAgain() {
    long seen = counts.get();
    if (crew.anyInInbox()) {
      alert();
    } else if (count(seen, SEARCHING) == 0 && hasRoom(seen) && crew.anyInQueues()) {
      keepWatch();
    }
  }

  private void countAs(Member carrier, long part) {
    counts.addAndGet(part - carrier.counted);
    carrier.counted = part;
  }

  /**
   * Calls one carrier, unless so many have been called and are still parked. It takes the first in
   * the list, so that the same few are used, and their caches stay warm.
   */
  void call(int mostCalled) {
    if (!hasRoom(counts.get())) {
      return;
    }
    int called = 0;
    for (Member carrier : crew.all()) {
      long phase = carrier.phase;
      if (phase % 2 == 1 && carrier.calledInPhase != phase) {
        carrier.unpark();
        carrier.calledInPhase = phase;
        return;
      }
      if (phase % 2 == 1 && ++called == mostCalled) {
        return;
      }
    }
    crew.callAnother();
  }

  private static boolean hasRoom(long counts) {
    return count(counts, AWAKE) < count(counts, ALLOWED);
  }

  private static int count(long counts, long unit) {
    return (int) ((counts >>> Long.numberOfTrailingZeros(unit)) & (AWAKE - 1));
  }
}
