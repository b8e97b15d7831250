package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import lib.tuned.Handles;
import lib.tuned.Nullable;

/** A thread that runs fibers from its own queue, and looks for more when that is empty. */
final class Worker extends Thread {
  private static final JavaLangAccess THREADS = SharedSecrets.getJavaLangAccess();
  private static final VarHandle TURNS = Handles.field(MethodHandles.lookup(), "turns", int.class);

  /**
   * A round starts with the oldest fiber and ends with the inbox, or two fibers that wake each
   * other would starve the rest. Lower splits such pairs more often; higher keeps the rest waiting.
   */
  private static final int TURNS_IN_ROUND = 64;

  /**
   * How long a fiber must have waited to be stolen. Lower, and a sender and its receiver end up on
   * two CPUs, fighting over their channel. Higher leaves CPUs idle beside real work.
   */
  private static final long PATIENCE_NANOS = 20_000;

  /** The watcher's naps double from this one while it finds nothing. Lower costs CPU. */
  private static final long FIRST_NAP_NANOS = 50_000;

  /** About the longest that a ready fiber waits beside an idle worker. Lower costs CPU. */
  private static final long LONGEST_NAP_NANOS = 1_000_000;

  /** With turns longer than this, a saved switch matters less than that all fibers can move. */
  private static final long BRISK_TURN_NANOS = 1000;

  final RunQueue<Fiber<?>> queue = new RunQueue<>();
  private final Scheduler scheduler;
  @Nullable Fiber<?> running;

  /** How many times it has taken up a fiber. Thieves read it to see whether it is held up. */
  private int turns;

  private int turnsLeft;
  private boolean hosting;

  /** Whether the latest turns were short. Only a hint, which a thief may withdraw. */
  private boolean brisk;

  Worker(Scheduler scheduler) {
    super("fiber-worker");
    this.scheduler = scheduler;
    setDaemon(true);
  }

  /**
   * The worker under the caller. Thread.currentThread() will not do: the JIT compiler takes it to
   * be constant within a method, but a fiber can block on one worker and go on with another.
   */
  static @Nullable Worker current() {
    return THREADS.currentCarrierThread() instanceof Worker worker ? worker : null;
  }

  boolean belongsTo(Scheduler owner) {
    return scheduler.equals(owner);
  }

  void unpark() {
    LockSupport.unpark(this);
  }

  void resume(Fiber<?> fiber) {
    if (running == null) {
      // A joiner goes last, so that it finds the siblings of the fiber that ended have ended too.
      queue.add(fiber);
    } else {
      queue.putNext(fiber);
    }
  }

  /**
   * Lets a fiber that is about to block run the next fiber on top of its own stack, as a join in a
   * ForkJoinPool does. If that one wakes it, as a partner usually will, its stack is never saved or
   * restored, which halves the cost of an exchange. Returns false if the caller should block.
   *
   * <p>The host cannot be stolen from under its guest, so this is done only while turns are brisk.
   */
  boolean hostNext(Fiber<?> host) {
    if (!brisk || hosting || turnsLeft == 0) {
      return false;
    }
    Fiber<?> guest = queue.pollNext();
    if (guest == null) {
      return false;
    }
    hosting = true;
    giveTurn(guest);
    hosting = false;
    running = host;
    return true;
  }

  @Override
  public void run() {
    while (findWork()) {
      scheduler.idlers.becameBusy(this);
      runUntilDry();
      scheduler.idlers.becameIdle();
    }
  }

  private void runUntilDry() {
    brisk = false;
    long start = System.nanoTime();
    while (runRound() && !scheduler.isClosed()) {
      takeFromInbox();
      long end = System.nanoTime();
      brisk = end - start < TURNS_IN_ROUND * BRISK_TURN_NANOS;
      start = end;
    }
  }

  /** Returns false if it ran out of fibers before the round was over. */
  private boolean runRound() {
    turnsLeft = TURNS_IN_ROUND;
    Fiber<?> oldest = queue.pollOldest();
    if (oldest != null) {
      giveTurn(oldest);
    }
    while (turnsLeft > 0) {
      Fiber<?> fiber = queue.poll();
      if (fiber == null) {
        return false;
      }
      giveTurn(fiber);
    }
    return true;
  }

  private void giveTurn(Fiber<?> fiber) {
    turnsLeft--;
    TURNS.setOpaque(this, turns + 1);
    fiber.runOn(this);
  }

  /** Waits until the queue has something. Returns false if the scheduler was closed instead. */
  private boolean findWork() {
    long nap = FIRST_NAP_NANOS;
    while (!scheduler.isClosed()) {
      if (takeFromInbox() || stealOverdue()) {
        return true;
      }
      // An interrupt that a fiber left behind would end every park at once.
      Thread.interrupted();
      switch (scheduler.idlers.restFor(this)) {
        case NONE -> {}
        case NAP -> {
          LockSupport.parkNanos(nap);
          nap = Math.min(2 * nap, LONGEST_NAP_NANOS);
        }
        case SLEEP -> {
          LockSupport.park();
          nap = FIRST_NAP_NANOS;
        }
      }
    }
    return false;
  }

  private boolean takeFromInbox() {
    return adopt(scheduler.inbox.stealHalf(Long.MAX_VALUE));
  }

  /** Looks at the other workers twice, and steals what was waiting both times. */
  private boolean stealOverdue() {
    List<Worker> workers = scheduler.workers;
    if (workers.size() == 1) {
      return false;
    }
    Sighting[] sightings = new Sighting[workers.size()];
    for (int i = 0; i < sightings.length; i++) {
      Worker victim = workers.get(i);
      sightings[i] = new Sighting(victim, victim.queue.mark(), (int) TURNS.getOpaque(victim));
    }
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    while (System.nanoTime() - deadline < 0) {
      Thread.onSpinWait();
    }
    for (Sighting sighting : sightings) {
      if (adopt(sighting.overdue())) {
        return true;
      }
    }
    return false;
  }

  private boolean adopt(List<Fiber<?>> fibers) {
    if (fibers.isEmpty()) {
      return false;
    }
    queue.addAll(fibers);
    return true;
  }

  private record Sighting(Worker victim, long mark, int turns) {
    List<Fiber<?>> overdue() {
      List<Fiber<?>> queued = victim.queue.stealHalf(mark);
      boolean heldUp = (int) TURNS.getOpaque(victim) == turns;
      if (!queued.isEmpty() || !heldUp) {
        return queued;
      }
      victim.brisk = false;
      Fiber<?> next = victim.queue.pollNext();
      return next == null ? List.of() : List.of(next);
    }
  }
}
