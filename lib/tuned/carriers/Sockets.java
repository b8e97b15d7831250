package lib.tuned.carriers;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/**
 * Polls the sockets that virtual threads wait to read. A carrier does it when it runs dry, and idle
 * ones sleep in the poll, so a request wakes the very thread that will serve it. A thread of its
 * own stands in while no carrier does either.
 */
final class Sockets {
  /** The longest that sockets go unpolled while carriers compute. Lower costs CPU. */
  private static final long STAND_BY_NANOS = 1_000_000;

  /** How long it stands in after it has seen a pinned thread wait, which may be for a socket. */
  private static final long PINNED_NANOS = 20_000_000;

  private static final int FOR_EVER = -1;

  private final Carriers carriers;
  private final Readers readers = new Readers();
  private final AtomicInteger sleepers = new AtomicInteger();

  // While these two are equal, a ring of the bell is on its way to someone.
  private final AtomicLong ringsHeard = new AtomicLong();
  private volatile long rungAt = -1;

  /** Until a thread has waited for a socket, there is none, and nobody polls. */
  private volatile @Nullable Epoll epoll;

  private volatile @Nullable Thread standIn;
  private volatile boolean polledLately;
  private volatile boolean standInSleeps;

  Sockets(Carriers carriers) {
    this.carriers = carriers;
  }

  void takeOver() throws Throwable {
    Epoll made = new Epoll();
    // This links the table's code, which a carrier must not have to do.
    readers.put(made.bell, Thread.currentThread());
    readers.take(made.bell);
    Poller own = new Poller();
    epoll = made;
    JdkHook.startDaemon("handoff-poller", () -> standInForEver(own));
    made.serve(readers);
  }

  boolean areUsed() {
    return epoll != null;
  }

  /** Wakes a carrier that sleeps in the poll. Returns false if there is none. */
  boolean wakeOne() {
    if (sleepers.get() == 0) {
      return false;
    }
    long heard = ringsHeard.get();
    if (rungAt != heard) {
      Objects.requireNonNull(epoll).ring();
      rungAt = heard;
    }
    return true;
  }

  private void standInForEver(Poller own) {
    standIn = Thread.currentThread();
    long pinnedUntil = 0;
    while (true) {
      try {
        Thread.interrupted();
        // Set first: either this sees that the last sleeper has left, or that one sees this.
        standInSleeps = true;
        if (sleepers.get() > 0) {
          LockSupport.park();
          continue;
        }
        standInSleeps = false;
        if (carriers.anyPinned()) {
          pinnedUntil = Deadlines.now() + PINNED_NANOS;
        }
        if (polledLately && Deadlines.now() > pinnedUntil) {
          polledLately = false;
          LockSupport.parkNanos(STAND_BY_NANOS);
        } else {
          own.await(FOR_EVER);
          own.wakeReaders();
        }
      } catch (Throwable e) {
        LockSupport.parkNanos(Carriers.RETRY_NANOS);
      }
    }
  }

  /** One thread's polls. */
  final class Poller {
    private long events;

    private int fetched;

    /** Those not yet passed on. After an error, the next poll goes on with them. */
    private int left;

    /** For a carrier between turns. The readers that it wakes join its queue. */
    void poll() {
      notePoll();
      await(0);
      wakeReaders();
    }

    /** Lets a carrier sleep until a socket is ready, or it is woken. */
    void sleep(Idlers.Member searcher) {
      sleepers.incrementAndGet();
      try {
        carriers.idlers.stopCounting(searcher);
        await(FOR_EVER);
      } finally {
        notePoll();
        if (sleepers.decrementAndGet() == 0 && standInSleeps) {
          standInSleeps = false;
          LockSupport.unpark(standIn);
        }
      }
      carriers.idlers.startSearching(searcher);
      if (sleepers.get() == 0 && !carriers.idlers.anyNaps()) {
        // A parked carrier takes its place.
        carriers.idlers.call(1);
      }
      wakeReaders();
    }

    private void notePoll() {
      if (!polledLately) {
        polledLately = true;
      }
    }

    private void await(int timeoutMillis) {
      Epoll shared = Objects.requireNonNull(epoll);
      if (events == 0) {
        events = shared.newEvents();
      }
      if (left <= 0) {
        fetched = shared.await(events, timeoutMillis);
        left = fetched;
      }
    }

    private void wakeReaders() {
      Epoll shared = Objects.requireNonNull(epoll);
      while (left > 0) {
        int descriptor = shared.descriptorAt(events, fetched - left--);
        if (descriptor == shared.bell) {
          ringsHeard.incrementAndGet();
          // The ring was meant for a sleeper, and this thread may be none.
          carriers.idlers.lookAgain();
        } else {
          LockSupport.unpark(readers.take(descriptor));
        }
      }
    }
  }
}
