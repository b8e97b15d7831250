package lib.tuned.fibers;

import java.io.IOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import lib.tuned.Nullable;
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
  final Direction inward;
  final Direction outward;

  Readiness(Scheduler scheduler, SelectableChannel channel) throws IOException {
    this.scheduler = scheduler;
    inward = new Direction(SelectionKey.OP_READ | SelectionKey.OP_ACCEPT);
    outward = new Direction(SelectionKey.OP_WRITE | SelectionKey.OP_CONNECT);
    key = scheduler.poller.register(channel);
    key.attach(this);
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

  /** Its monitor guards its fields, and its own bits of the key's interest. */
  final class Direction {
    private final int operations;
    private @Nullable Ticket ticket;
    private int unheeded;

    private Direction(int operations) {
      this.operations = operations;
    }

    /** Waits until the operation is worth another try. Returns false at the deadline. */
    boolean await(int operation, long deadline) throws IOException, InterruptedException {
      Ticket own = new Ticket(Fiber.parking().newWaiter());
      boolean grew = queue(own, operation);
      scheduler.poller.waitBegan();
      try {
        if (grew) {
          scheduler.poller.interestGrew();
        }
        if (!scheduler.isUnderCaller()) {
          scheduler.idlers.alert();
        }
        return own.await(deadline);
      } finally {
        scheduler.poller.waitEnded();
      }
    }

    private synchronized boolean queue(Ticket own, int operation) throws ClosedChannelException {
      if (ticket != null && !ticket.isSpent()) {
        throw new IllegalStateException("another task is waiting to do the same on this socket");
      }
      try {
        int before = key.interestOps();
        boolean grew = (before & operation) == 0;
        if (grew) {
          key.interestOpsAnd(~operations);
          key.interestOpsOr(operation);
        }
        ticket = own;
        unheeded = 0;
        return grew;
      } catch (CancelledKeyException e) {
        throw new ClosedChannelException();
      }
    }

    private void tell(int ready) {
      if ((ready & operations) != 0 && !wake()) {
        dropIfUnheeded();
      }
    }

    private boolean wake() {
      Ticket waiting;
      synchronized (this) {
        waiting = ticket;
        ticket = null;
      }
      if (waiting != null) {
        waiting.wake();
      }
      return waiting != null;
    }

    private synchronized void dropIfUnheeded() {
      if (ticket == null && ++unheeded >= MOST_UNHEEDED) {
        key.interestOpsAnd(~operations);
      }
    }
  }
}
