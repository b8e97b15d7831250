package lib.tuned.fibers;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import lib.tuned.Ticket;

/**
 * A socket's place in the {@link Poller}, and those that wait to read and to write it.
 *
 * <p>An interest stays when its wait ends, because changing it is a system call and another wait
 * usually follows. It is dropped once the socket has been found ready a few times for nobody.
 */
final class Readiness {
  /** Lower drops the interest of a fiber that is only queued. Higher keeps a worker polling. */
  private static final int MOST_UNHEEDED = 8;

  private final Scheduler scheduler;
  private final SelectionKey key;
  private final AtomicBoolean open = new AtomicBoolean(true);
  final Direction inward;
  final Direction outward;

  Readiness(Scheduler scheduler, SelectableChannel channel) throws IOException {
    this.scheduler = scheduler;
    inward = new Direction(SelectionKey.OP_READ | SelectionKey.OP_ACCEPT);
    outward = new Direction(SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT);
    key = scheduler.poller.register(channel);
    key.attach(this);
    scheduler.idlers.alert();
  }

  static void tell(SelectionKey key) {
    try {
      Readiness readiness = (Readiness) key.attachment();
      int ready = key.readyOps();
      readiness.inward.tell(ready);
      readiness.outward.tell(ready);
    } catch (CancelledKeyException e) {
      // Whoever closed the socket wakes its waiters.
    }
  }

  void close() throws IOException {
    if (!open.getAndSet(false)) {
      return;
    }
    try {
      Uninlined.call(
          () -> {
            key.channel().close();
            return 0;
          });
    } finally {
      inward.wake();
      outward.wake();
      scheduler.poller.socketClosed();
      scheduler.idlers.alert();
    }
  }

  /** One task at a time waits here. The monitor guards changes to its bits of the interest. */
  final class Direction {
    private final int operations;
    private final AtomicReference<Ticket> ticket = new AtomicReference<>();

    /** Opaque, and only a hint. */
    private final AtomicInteger unheeded = new AtomicInteger();

    /**
     * A waiter writes the ticket and then reads this, and the poller clears this and then reads the
     * ticket. All four accesses are volatile, so no interest is dropped under a waiter.
     */
    private volatile int interest;

    private Direction(int operations) {
      this.operations = operations;
    }

    /** Waits until the operation is worth another try. Returns false at the deadline. */
    boolean await(int operation, long deadline) throws InterruptedException {
      Ticket own = new Ticket(Fiber.parking().newWaiter());
      Ticket earlier = ticket.get();
      if (earlier != null && !earlier.isSpent()) {
        throw new IllegalStateException("another task is waiting to do the same on this socket");
      }
      ticket.set(own);
      unheeded.setOpaque(0);
      if (!open.get() || (interest != operation && !declare(operation))) {
        own.wake();
      }
      return own.await(deadline);
    }

    /** Returns false if the socket is closed. */
    private synchronized boolean declare(int operation) {
      try {
        key.interestOpsAnd(~operations);
        key.interestOpsOr(operation);
      } catch (CancelledKeyException e) {
        return false;
      }
      interest = operation;
      scheduler.poller.interestGrew();
      return true;
    }

    private void tell(int ready) {
      if ((ready & operations) == 0 || wake()) {
        return;
      }
      unheeded.setOpaque(unheeded.getOpaque() + 1);
      if (unheeded.getOpaque() >= MOST_UNHEEDED) {
        drop();
      }
    }

    private boolean wake() {
      Ticket waiting = ticket.get();
      return waiting != null && waiting.wake();
    }

    synchronized void drop() {
      interest = 0;
      Ticket waiting = ticket.get();
      if (waiting == null || waiting.isSpent()) {
        key.interestOpsAnd(~operations);
      }
    }
  }
}
