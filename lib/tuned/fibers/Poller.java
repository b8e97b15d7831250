package lib.tuned.fibers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedSelectorException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import lib.tuned.Deadlines;
import lib.tuned.Nullable;

/**
 * The scheduler's one selector, which has no thread of its own. As in Go and Tokio, the workers ask
 * it, so a socket that becomes ready wakes no other thread on the way to its fiber.
 */
final class Poller {
  /** How long sockets wait while workers have other tasks. Lower spends more on system calls. */
  private static final long NEGLECT_NANOS = 200_000;

  private static final long NANOS_IN_A_MILLI = 1_000_000;

  /** Counting the waits instead would have all workers write one cache line at each. */
  private final AtomicInteger sockets = new AtomicInteger();

  private final AtomicBoolean held = new AtomicBoolean();
  private volatile long polledAt;

  /** The JDK keeps a socket open until a selection has seen that it was closed. */
  private volatile boolean closing;

  private volatile boolean blocked;

  /** Opened for the first socket, under the monitor. */
  private volatile @Nullable Selector selector;

  private boolean closed;

  synchronized SelectionKey register(SelectableChannel channel) throws IOException {
    if (closed) {
      throw new RejectedExecutionException("the scheduler is closed");
    }
    if (selector == null) {
      selector = Selector.open();
    }
    SelectionKey key = channel.configureBlocking(false).register(selector, 0);
    sockets.incrementAndGet();
    return key;
  }

  boolean isNeeded() {
    return sockets.get() > 0 || closing;
  }

  /** A selection reads the interests only as it starts. */
  void interestGrew() {
    if (blocked) {
      interrupt();
    }
  }

  void socketClosed() {
    closing = true;
    sockets.decrementAndGet();
    interestGrew();
  }

  void pollIfNeglected(long now) {
    if (isNeeded() && now - polledAt > NEGLECT_NANOS) {
      poll(now);
    }
  }

  /** Wakes those whose sockets are ready, unless another worker is doing that. */
  void poll(long now) {
    if (isNeeded() && tryHold()) {
      polledAt = now;
      selectAndRelease(open -> open.selectNow(Readiness::tell));
    }
  }

  boolean tryHold() {
    return !held.get() && held.compareAndSet(false, true);
  }

  /** Blocks until a socket is ready, an {@link #interrupt} or the deadline, rounded up to 1 ms. */
  void awaitAndRelease(long deadline) {
    long millis =
        deadline == Deadlines.NEVER
            ? 0
            : Math.max(1, Math.ceilDiv(deadline - Deadlines.now(), NANOS_IN_A_MILLI));
    blocked = true;
    selectAndRelease(open -> open.select(Readiness::tell, millis));
    polledAt = Deadlines.now();
  }

  /** Only the holder selects, so nobody else can use up an interrupt that is meant for it. */
  void interrupt() {
    Objects.requireNonNull(selector).wakeup();
  }

  synchronized void close() {
    closed = true;
    try {
      if (selector != null) {
        selector.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Selection {
    void on(Selector open) throws IOException;
  }

  private void selectAndRelease(Selection selection) {
    try {
      if (closing) {
        closing = false;
      }
      selection.on(Objects.requireNonNull(selector));
    } catch (ClosedSelectorException e) {
      // The scheduler is closed, which the worker is about to see.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      blocked = false;
      held.set(false);
    }
  }
}
