package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.List;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import lib.tuned.Deadlines;
import lib.tuned.Handles;
import lib.tuned.Nullable;
import lib.tuned.Parking;
import lib.tuned.Timers;

/** A thread that gives turns to the tasks in its own queue. Its plain fields are its own. */
final class Worker extends Thread implements Parking.Host {
  private static final JavaLangAccess THREADS = SharedSecrets.getJavaLangAccess();
  private static final VarHandle TURNS = Handles.field(MethodHandles.lookup(), "turns", int.class);

  /**
   * How long tasks that wake each other may keep the run-next slot, and so starve the rest. Lower
   * splits such pairs more often.
   */
  private static final long RUN_NEXT_NANOS = 20_000;

  /** How long a fiber may go on running those it joins. Lower leaves more of a tree half done. */
  private static final long HOSTING_NANOS = 1_000_000;

  /** Guests share the thread's stack with their hosts. Lower, and a deep tree has to block. */
  private static final int MOST_HOSTS = 64;

  private static final long STACK_BYTES = 8 << 20;

  final RunQueue<Strand<?>> queue = new RunQueue<>();
  final Timers timers = new Timers();
  final Pace pace = new Pace();
  private final Scheduler scheduler;
  @Nullable Strand<?> running;

  /** Opaque: thieves read how many turns it has given, to see whether it is held up. */
  private int turns;

  private int turnsLeft;
  private long strideBegan;
  private int hosts;
  private boolean hostedTooLong;

  /** Whether it has asked for an idle worker to keep watch over it. */
  private boolean watched;

  Worker(Scheduler scheduler) {
    super(null, null, "fiber-worker", STACK_BYTES);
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

  /** It may be asked of the fiber's former worker: see {@link #current}. */
  @Override
  public @Nullable Parking parkingOfTask() {
    return Fiber.current() == null ? null : Fiber.parking();
  }

  boolean belongsTo(Scheduler owner) {
    return scheduler.equals(owner);
  }

  int turns() {
    return (int) TURNS.getOpaque(this);
  }

  void admit(Strand<?> task) {
    queue.add(task);
    keptWaiting();
  }

  void resume(Strand<?> task) {
    if (running == null) {
      // A joiner goes last, so that it finds the siblings of the task that ended have ended too.
      queue.add(task);
    } else {
      queue.putNext(task);
      keptWaiting();
    }
  }

  /**
   * Lets a fiber that is about to block run the next task on top of its own stack, as a join in a
   * ForkJoinPool does. If that one wakes it, as a partner usually will, its stack is never saved or
   * restored, which halves the cost of an exchange. Returns false if the caller should block.
   *
   * <p>The host cannot be stolen from under its guest, so this is done only while turns are brisk.
   */
  boolean hostNext(Fiber<?> host) {
    if (hosts > 0 || turnsLeft <= 0 || !pace.isBrisk()) {
      return false;
    }
    Strand<?> guest = queue.pollNext();
    if (guest == null) {
      return false;
    }
    host(host, guest);
    return true;
  }

  /** The same for a fiber that joins the newest task here, so that a tree goes depth first. */
  boolean hostJoined(Fiber<?> host, Strand<?> joined) {
    if (turnsLeft <= 0 && turns % 16 == 0) {
      hostedTooLong = Deadlines.now() - strideBegan > HOSTING_NANOS;
    }
    if (hosts == MOST_HOSTS || hostedTooLong || !queue.takeNewest(joined)) {
      return false;
    }
    host(host, joined);
    return true;
  }

  /** Does for a fiber that cannot leave it what it would do between turns. */
  void tendPinned() {
    long now = Deadlines.now();
    timers.fire(now);
    scheduler.poller.poll(now);
  }

  @Override
  public void run() {
    Search search = new Search(this, scheduler);
    while (search.findWork()) {
      scheduler.idlers.becameBusy(this);
      runUntilDry();
      if (watched) {
        watched = false;
        scheduler.idlers.endWatch();
      }
    }
  }

  private void runUntilDry() {
    strideBegan = Deadlines.now();
    long runNextUntil = strideBegan + RUN_NEXT_NANOS;
    while (!queue.isEmpty() && !scheduler.isClosed()) {
      int turnsBefore = turns;
      runStride();
      long now = Deadlines.now();
      pace.took(Math.max(1, turns - turnsBefore), now - strideBegan);
      strideBegan = now;
      if (now > runNextUntil) {
        runNextUntil = now + RUN_NEXT_NANOS;
        requeue(queue.pollNext());
      }
      gather(now);
    }
  }

  private void runStride() {
    turnsLeft = pace.stride();
    hostedTooLong = false;
    Strand<?> stillReady = null;
    while (turnsLeft > 0) {
      Strand<?> task = stillReady == null ? queue.poll() : queue.rotate(stillReady);
      if (task == null) {
        return;
      }
      stillReady = giveTurn(task) ? task : null;
    }
    requeue(stillReady);
  }

  private void host(Fiber<?> host, Strand<?> guest) {
    hosts++;
    boolean stillReady = giveTurn(guest);
    hosts--;
    running = host;
    if (stillReady) {
      admit(guest);
    }
  }

  private void requeue(@Nullable Strand<?> task) {
    if (task != null) {
      queue.add(task);
    }
  }

  private boolean giveTurn(Strand<?> task) {
    turnsLeft--;
    TURNS.setOpaque(this, turns + 1);
    if (!watched && couldHoldUpOthers()) {
      keptWaiting();
    }
    return task.runOn(this);
  }

  private boolean couldHoldUpOthers() {
    return !queue.isEmpty()
        || !scheduler.inbox.isEmpty()
        || timers.earliest() != Deadlines.NEVER
        || scheduler.poller.isNeeded();
  }

  /** Sees to it that a task which waits behind the running one can be stolen. */
  private void keptWaiting() {
    if (!watched) {
      watched = true;
      scheduler.idlers.beginWatch();
    } else if (pace.isSlow()) {
      scheduler.idlers.nudge();
    }
  }

  /** Queues the tasks that come from outside, from its timers and from sockets. */
  private void gather(long now) {
    adopt(scheduler.inbox.stealHalf(Long.MAX_VALUE));
    timers.fire(now);
    if (queue.isEmpty()) {
      scheduler.poller.poll(now);
    } else {
      scheduler.poller.pollIfNeglected(now);
    }
  }

  void adopt(List<Strand<?>> tasks) {
    if (!tasks.isEmpty()) {
      queue.addAll(tasks);
    }
  }
}
