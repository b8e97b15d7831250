package lib.tuned.carriers;

import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.tuned.Deadlines;
import lib.tuned.Spacing;

/**
 * A scheduler for virtual threads.
 *
 * <p>Like Go's (runtime/proc.go), it gives each carrier a queue and a run-next slot, and has one
 * more queue for work from outside. It departs from Go in when work moves: an idle carrier steals
 * only what has been kept waiting. Threads that hand off to each other quickly so stay on one CPU,
 * and any that are held up spread out.
 */
final class Carriers implements Idlers.Crew {
  /** The pause after a want of memory or threads. Lower keeps the collector busy in vain. */
  static final long RETRY_NANOS = 10_000_000;

  final Queue<Runnable> inbox = new ConcurrentLinkedQueue<>();
  final Idlers idlers = new Idlers(this);
  final Sockets sockets = new Sockets(this);
  final Alarms alarms = new Alarms(this);

  /** Fires the alarms, and starts carriers for wakers, who may have no stack or memory left. */
  final Thread keeper;

  private final Function<Carrier, Thread> threads;
  private final int most;

  /** Only the keeper writes it. A carrier never ends, and a spare one sleeps. */
  private volatile Carrier[] all = {};

  private volatile boolean anotherWanted;
  private volatile int parallelism;

  Carriers(int parallelism, int most, Function<Carrier, Thread> threads) {
    this.threads = threads;
    this.most = most;
    resize(parallelism);
    keeper = JdkHook.startDaemon("handoff-keeper", this::keep);
  }

  /** Takes a task from a thread that is no carrier. */
  void submit(Runnable task) {
    inbox.add(task);
    idlers.alert();
  }

  @Override
  public Carrier[] all() {
    return all;
  }

  @Override
  public boolean anyInInbox() {
    return !inbox.isEmpty();
  }

  @Override
  public boolean anyInQueues() {
    for (Carrier carrier : all) {
      if (!carrier.queue.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void callAnother() {
    if (!sockets.wakeOne() && all.length < idlers.allowed()) {
      anotherWanted = true;
      LockSupport.unpark(keeper);
    }
  }

  /** Whether a virtual thread waits without having left its carrier. */
  boolean anyPinned() {
    for (Carrier carrier : all) {
      if (JdkHook.isMounted(carrier.thread) && carrier.thread.getState() != Thread.State.RUNNABLE) {
        return true;
      }
    }
    return false;
  }

  int parallelism() {
    return parallelism;
  }

  long queued() {
    return inbox.size() + Stream.of(all).mapToLong(carrier -> carrier.queue.size()).sum();
  }

  /** No carrier takes this monitor between turns. */
  synchronized void resize(int size) {
    idlers.allow(size - parallelism, Integer.MAX_VALUE);
    parallelism = size;
    idlers.lookAgain();
  }

  /** Lets one more carrier run beside one that blocks. Returns false at the limit. */
  boolean allowSpare() {
    return idlers.allow(1, most);
  }

  private void keep() {
    while (true) {
      long next = Deadlines.NEVER;
      try {
        next = alarms.fire();
        if (anotherWanted) {
          anotherWanted = false;
          startAnother();
        }
      } catch (Throwable e) {
        // Ending here would leave every later sleep waiting for ever.
        anotherWanted = true;
        next = Math.min(next, Deadlines.after(RETRY_NANOS));
      }
      Thread.interrupted();
      LockSupport.parkNanos(next - Deadlines.now());
    }
  }

  /** The first ones, which can all run at once, start together so that they are spaced. */
  private void startAnother() {
    int had = all.length;
    boolean allStarted = had == 0 || all[had - 1].thread.isAlive();
    if (allStarted && had < idlers.allowed()) {
      int first = Math.min(parallelism, Runtime.getRuntime().availableProcessors());
      Carrier[] grown = Arrays.copyOf(all, Math.max(had + 1, first));
      for (int i = had; i < grown.length; i++) {
        grown[i] = new Carrier(this, threads);
      }
      all = grown;
    }
    Spacing.start(Stream.of(all).map(one -> one.thread).filter(one -> !one.isAlive()).toList());
  }
}
