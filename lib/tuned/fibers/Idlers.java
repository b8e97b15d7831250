package lib.tuned.fibers;

import java.util.ArrayDeque;
import java.util.Deque;
import lib.tuned.Nullable;

/**
 * Decides which idle worker keeps watch and which may sleep.
 *
 * <p>While one worker is busy and another sleeps, there is a watcher, which only naps. Only a busy
 * worker has fibers in its queue, so none is overlooked although adding one wakes nobody. With no
 * worker busy, all of them sleep until work comes from outside.
 */
final class Idlers {
  private final RunQueue<?> inbox;
  private final Deque<Worker> sleepers = new ArrayDeque<>();
  private @Nullable Worker watcher;
  private int busy;

  enum Rest {
    NONE,
    NAP,
    SLEEP
  }

  Idlers(RunQueue<?> inbox) {
    this.inbox = inbox;
  }

  synchronized void becameIdle() {
    busy--;
  }

  void becameBusy(Worker worker) {
    Worker successor = null;
    synchronized (this) {
      busy++;
      withdraw(worker);
      if (watcher == null) {
        successor = appoint();
      }
    }
    unpark(successor);
  }

  /** Says that the inbox is no longer empty. */
  void alert() {
    Worker alerted;
    synchronized (this) {
      alerted = watcher == null ? appoint() : watcher;
    }
    unpark(alerted);
  }

  /** How a worker that found nothing is to rest. An unpark before it parks is not lost. */
  synchronized Rest restFor(Worker worker) {
    // Checked under the monitor: either this sees the fiber, or the alert sees this worker.
    if (!inbox.isEmpty()) {
      return Rest.NONE;
    }
    withdraw(worker);
    if (busy > 0 && watcher == null) {
      watcher = worker;
      return Rest.NAP;
    }
    sleepers.push(worker);
    return Rest.SLEEP;
  }

  private void withdraw(Worker worker) {
    if (worker.equals(watcher)) {
      watcher = null;
    } else {
      // A park may end for no reason, which leaves the worker listed.
      sleepers.remove(worker);
    }
  }

  private @Nullable Worker appoint() {
    watcher = sleepers.poll();
    return watcher;
  }

  private static void unpark(@Nullable Worker worker) {
    if (worker != null) {
      worker.unpark();
    }
  }
}
