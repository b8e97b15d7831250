package lib.tuned.carriers;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.tuned.Spacing;

/**
 * A scheduler for virtual threads.
 *
 * <p>Like Go's (runtime/proc.go), it gives each carrier a queue and a run-next slot, and has one
 * more queue for work from outside. It departs from Go in when work moves: an idle carrier steals
 * only what has been kept waiting. Threads that hand off to each other quickly so stay on one CPU,
 * and any that are held up spread out.
 */
final class Carriers {
  final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  final Idlers idlers = new Idlers(() -> !inbox.isEmpty(), this::anyQueued);
  final Sockets sockets = new Sockets(idlers);
  final Alarms alarms = new Alarms(this);

  private final Function<Carrier, Thread> threads;
  private final int most;

  // Written under the monitor. A carrier never ends, and a spare one sleeps.
  private volatile Carrier[] all = {};
  private volatile int parallelism;

  Carriers(int parallelism, int most, Function<Carrier, Thread> threads) {
    this.threads = threads;
    this.most = most;
    resize(parallelism);
    alarms.start();
  }

  /** Takes a task from a thread that is no carrier. */
  void submit(Runnable task) {
    inbox.add(task);
    idlers.alert();
  }

  Carrier[] all() {
    return all;
  }

  int parallelism() {
    return parallelism;
  }

  long queued() {
    return inbox.size() + Stream.of(all).mapToLong(carrier -> carrier.queue.size()).sum();
  }

  synchronized void resize(int size) {
    int more = size - parallelism;
    while (!idlers.allow(more, all.length)) {
      grow(Math.max(0, idlers.allowed() + more - all.length));
    }
    parallelism = size;
  }

  /** Lets one more carrier run beside one that blocks. Returns false at the limit. */
  boolean allowSpare() {
    while (!idlers.allow(1, all.length)) {
      synchronized (this) {
        if (all.length >= most) {
          return false;
        }
        grow(idlers.allowed() < all.length ? 0 : 1);
      }
    }
    return true;
  }

  private void grow(int count) {
    List<Carrier> added = Stream.generate(() -> new Carrier(this, threads)).limit(count).toList();
    Spacing.start(added.stream().map(carrier -> carrier.thread).toList());
    added.forEach(idlers::enlist);
    List<Carrier> grown = new ArrayList<>(List.of(all));
    grown.addAll(added);
    all = grown.toArray(Carrier[]::new);
  }

  private boolean anyQueued() {
    for (Carrier carrier : all) {
      if (!carrier.queue.isEmpty()) {
        return true;
      }
    }
    return false;
  }
}
