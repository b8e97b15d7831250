package lib.tuned.carriers;

import java.util.function.Function;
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

  final ReadyQueue<Runnable> queue = new ReadyQueue<>();
  final Timers timers = new Timers();
  final Thread thread;
  private final Carriers carriers;
  private final Idlers idlers;

  /** Whether a spare carrier may run until this turn ends. */
  private boolean madeUpFor;

  /** A thread that tells the JDK whether tasks wait behind the one that it runs. */
  interface ShowsWaiting {
    void showWaiting(boolean any);
  }

  Carrier(Carriers carriers, Function<Carrier, Thread> threads) {
    this.carriers = carriers;
    this.idlers = carriers.idlers;
    this.thread = threads.apply(this);
  }

  @Override
  Thread thread() {
    return thread;
  }

  /** Takes a thread that the running one has woken or started. */
  void runNext(Runnable task) {
    queue.putNext(task);
    showWaiting(true);
    idlers.keepWatch();
  }

  /** Says that the running thread is about to block without leaving this carrier. */
  void mayBlock() {
    if (!madeUpFor) {
      madeUpFor = carriers.allowSpare();
    }
  }

  void work() {
    Thief thief = new Thief(this, carriers);
    Search search = new Search(this, carriers, thief);
    awaitWaking();
    while (true) {
      run(search.findWork());
      while (runSomeTurns()) {
        queue.demoteNext();
        takeFromInbox(MOST_FROM_INBOX);
        thief.relieveOne();
      }
      // Only a carrier that is one too many stops with tasks left.
      for (Runnable left = queue.poll(); left != null; left = queue.poll()) {
        carriers.inbox.add(left);
      }
      idlers.startSearching();
    }
  }

  /** Returns whether there were any. */
  boolean takeFromInbox(int most) {
    for (int taken = 0; taken < most; taken++) {
      Runnable task = carriers.inbox.poll();
      if (task == null) {
        return taken > 0;
      }
      queue.add(task);
    }
    return true;
  }

  /** Returns false if it has run out of tasks, or is one carrier too many. */
  private boolean runSomeTurns() {
    for (int turn = 0; turn < FAIR_TURNS && !madeUpFor; turn++) {
      Runnable task = next();
      if (task == null) {
        return false;
      }
      run(task);
    }
    if (madeUpFor) {
      madeUpFor = false;
      idlers.allow(-1, Integer.MAX_VALUE);
    }
    return !idlers.areTooMany();
  }

  private @Nullable Runnable next() {
    Runnable task = queue.poll();
    if (task == null && (takeFromInbox(1) || carriers.sockets.poll())) {
      task = queue.poll();
    }
    return task;
  }

  private void showWaiting(boolean any) {
    if (thread instanceof ShowsWaiting shows) {
      shows.showWaiting(any);
    }
  }

  private void run(Runnable task) {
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
