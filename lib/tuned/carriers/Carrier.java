package lib.tuned.carriers;

import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;
import lib.tuned.Timers;

/** Gives turns to the virtual threads in its own queue. Its plain fields are its thread's alone. */
final class Carrier extends Idlers.Member {
  /**
   * After so many turns, the run-next slot goes to the back and the inbox is served, so that a pair
   * that wakes each other starves nobody. A prime, which no pattern of turns falls in step with.
   */
  private static final int FAIR_TURNS = 61;

  /** Lower serves the outside more slowly than the inside. Higher leaves less to idle carriers. */
  private static final int MOST_FROM_INBOX = 64;

  /** How often a carrier that never runs dry polls. Lower costs system calls. */
  private static final long POLL_NANOS = 200_000;

  final ReadyQueue<Runnable> queue = new ReadyQueue<>();
  final Timers timers = new Timers();
  final Sockets.Poller poller;
  final Thread thread;
  private final Carriers carriers;
  private final Idlers idlers;
  private final Thief thief;
  private final Search search;

  /** Whether a spare carrier may run until this turn ends. */
  private boolean madeUpFor;

  /** Whether a thread has joined the queue since the turn began, as one that yields does. */
  private boolean requeued;

  /** Whether its queue has been empty within the latest fair turns. */
  private boolean ranDry;

  private long pollAt;

  /** A thread that tells the JDK whether tasks wait behind the one that it runs. */
  interface ShowsWaiting {
    void showWaiting(boolean any);
  }

  Carrier(Carriers carriers, Function<Carrier, Thread> threads) {
    this.carriers = carriers;
    this.idlers = carriers.idlers;
    this.poller = carriers.sockets.new Poller();
    this.thief = new Thief(this, carriers);
    this.search = new Search(this, carriers, thief);
    this.thread = threads.apply(this);
  }

  @Override
  void unpark() {
    LockSupport.unpark(thread);
  }

  /** Takes a thread that the running one has woken or started. */
  void runNext(Runnable task) {
    queue.putNext(task);
    showWaiting(true);
    idlers.keepWatch();
  }

  /** Takes a thread between turns. */
  void runLater(Runnable task) {
    queue.add(task);
    requeued = true;
  }

  /** Says that the running thread is about to block without leaving this carrier. */
  void mayBlock() {
    if (!madeUpFor) {
      madeUpFor = carriers.allowSpare();
      idlers.lookAgain();
    }
  }

  /**
   * An error ends one life of the carrier, and the next takes over its queue and its counts. The
   * thread stays, since with a full heap no new one could be made.
   */
  void workForEver() {
    while (true) {
      try {
        work();
      } catch (Throwable e) {
        // Most likely the queue could not grow. Running what it holds makes room.
        LockSupport.parkNanos(queue.isEmpty() ? Carriers.RETRY_NANOS : 0);
      }
    }
  }

  private void work() {
    while (true) {
      for (Runnable task = search.findWork(); runSomeTurns(task); task = next()) {
        queue.putNext(null);
        // Tasks that it took without need would wait if it lost its CPU.
        letOutsideIn(ranDry ? 0 : MOST_FROM_INBOX);
        ranDry = false;
        thief.relieveOne();
      }
    }
  }

  private void letOutsideIn(int most) {
    for (int taken = 0; taken < most && queue.addFrom(carriers.inbox); ) {
      taken++;
    }
    if (carriers.sockets.areUsed() && Deadlines.now() > pollAt) {
      poll();
    }
  }

  private void poll() {
    queue.withRoomFor(Epoll.MOST_EVENTS);
    poller.poll();
    pollAt = Deadlines.now() + POLL_NANOS;
  }

  /** Looks once for tasks from outside. Returns whether its queue has any task. */
  boolean refill() {
    if (queue.isEmpty() && !queue.addFrom(carriers.inbox) && carriers.sockets.areUsed()) {
      poll();
    }
    return !queue.isEmpty();
  }

  /** For a carrier that is one too many. Returns false if it has to run some tasks itself. */
  boolean handOverTasks() {
    for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
      try {
        carriers.inbox.add(task);
      } catch (OutOfMemoryError e) {
        queue.putNext(task);
        return false;
      }
    }
    return true;
  }

  /** Returns false if it has run out of tasks, or is one carrier too many. */
  private boolean runSomeTurns(@Nullable Runnable first) {
    for (int turn = 0; turn < FAIR_TURNS; turn++) {
      Runnable task = turn == 0 ? first : next();
      if (task == null) {
        return false;
      }
      run(task);
      if (madeUpFor) {
        madeUpFor = false;
        idlers.allow(-1, Integer.MAX_VALUE);
        break;
      }
      if (requeued) {
        // Yielding threads never let the queue run dry, and 61 of their turns can be long.
        letOutsideIn(1);
      }
    }
    return !idlers.areTooMany();
  }

  private @Nullable Runnable next() {
    Runnable task = queue.poll();
    ranDry |= task == null;
    return task == null && refill() ? queue.poll() : task;
  }

  private void showWaiting(boolean any) {
    if (thread instanceof ShowsWaiting shows) {
      shows.showWaiting(any);
    }
  }

  private void run(Runnable task) {
    requeued = false;
    boolean othersWait = !queue.isEmpty();
    showWaiting(othersWait);
    if (othersWait) {
      idlers.keepWatch();
    }
    try {
      task.run();
    } catch (Throwable outOfMemory) {
      // A thread's own exceptions never come here. As in the JDK, the carrier goes on.
    }
  }
}
