package lib.tuned.fibers;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import lib.tuned.Handles;
import lib.tuned.Nullable;

/**
 * Decides how each idle worker rests.
 *
 * <p>A busy worker asks to be watched as soon as it could hold up a task, a timer or a socket.
 * While any has asked, one idle worker is the watcher, which only naps. So nothing is overlooked,
 * although making a task ready wakes nobody. While none has asked, one idle worker waits for the
 * sockets, and the others sleep until work comes from outside or a timer of their own is due.
 */
final class Idlers {
  private static final VarHandle NAPPER =
      Handles.field(MethodHandles.lookup(), "napper", Worker.class);

  private final RunQueue<?> inbox;
  private final Poller poller;

  // Plain: the monitor guards them.
  private final Deque<Worker> sleepers = new ArrayDeque<>();
  private @Nullable Worker watcher;
  private @Nullable Worker polling;

  /** Written under the monitor. */
  private final AtomicInteger watched = new AtomicInteger();

  /** The watcher, from the start of a nap until it is nudged. */
  private volatile @Nullable Worker napper;

  enum Rest {
    NONE,
    NAP,
    /** It holds the poller, and has to release it. */
    POLL,
    SLEEP
  }

  Idlers(RunQueue<?> inbox, Poller poller) {
    this.inbox = inbox;
    this.poller = poller;
  }

  boolean anyWatched() {
    return watched.get() > 0;
  }

  void beginWatch() {
    Worker appointed;
    synchronized (this) {
      watched.incrementAndGet();
      // Left there, it would be woken by the kernel for tasks that the busy worker is about to
      // find.
      if (polling != null) {
        poller.interrupt();
      }
      appointed = watcher == null && polling == null ? appoint() : null;
    }
    LockSupport.unpark(appointed);
  }

  synchronized void endWatch() {
    watched.decrementAndGet();
  }

  /** Cuts the watcher's nap short. */
  void nudge() {
    if (napper != null) {
      LockSupport.unpark((Worker) NAPPER.getAndSet(this, null));
    }
  }

  void becameBusy(Worker worker) {
    Worker successor;
    synchronized (this) {
      withdraw(worker);
      successor = watcher == null && anyWatched() ? appoint() : null;
    }
    LockSupport.unpark(successor);
  }

  /** Says that the inbox is no longer empty, or that the poller is needed. */
  void alert() {
    Worker alerted;
    synchronized (this) {
      alerted = watcher == null ? appoint() : watcher;
      if (alerted == null && polling != null) {
        poller.interrupt();
      }
    }
    LockSupport.unpark(alerted);
  }

  /** How a worker that found nothing is to rest. A wake-up before it does is not lost. */
  synchronized Rest restFor(Worker worker) {
    // Checked under the monitor: either this sees the task, or the alert sees this worker.
    if (!inbox.isEmpty()) {
      return Rest.NONE;
    }
    withdraw(worker);
    if (anyWatched() && watcher == null) {
      watcher = worker;
      napper = worker;
      return Rest.NAP;
    }
    if (!anyWatched() && polling == null && poller.isNeeded()) {
      polling = poller.tryHold() ? worker : null;
      return polling == null ? Rest.NONE : Rest.POLL;
    }
    sleepers.push(worker);
    return Rest.SLEEP;
  }

  synchronized void stoppedPolling() {
    polling = null;
  }

  private void withdraw(Worker worker) {
    if (worker.equals(watcher)) {
      watcher = null;
      napper = null;
    } else {
      // A sleep may end for a timer or for no reason, which leaves the worker listed.
      sleepers.remove(worker);
    }
  }

  private @Nullable Worker appoint() {
    watcher = sleepers.poll();
    return watcher;
  }
}
