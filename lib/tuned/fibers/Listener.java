package lib.tuned.fibers;

import java.io.Closeable;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import lib.tuned.Deadlines;

/** A listening TCP socket whose {@link #accept} parks the fiber, and not its worker. */
public final class Listener implements Closeable {
  /** The kernel lowers it to its own limit. */
  private static final int BACKLOG = Integer.MAX_VALUE;

  private final Scheduler scheduler;
  private final ServerSocketChannel channel;
  private final Readiness readiness;

  /** Listens at this address. Port 0 is any free one. */
  public Listener(Scheduler scheduler, SocketAddress address) throws IOException {
    this.scheduler = scheduler;
    this.channel = ServerSocketChannel.open();
    try {
      channel.bind(Objects.requireNonNull(address, "address"), BACKLOG);
      this.readiness = new Readiness(scheduler, channel);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** Where it listens. */
  public SocketAddress address() throws IOException {
    return channel.getLocalAddress();
  }

  /** Waits for a client. One task at a time may wait. */
  public Connection accept() throws IOException, InterruptedException {
    SocketChannel[] accepted = new SocketChannel[1];
    Uninlined.Call attempt =
        () -> {
          accepted[0] = channel.accept();
          return accepted[0] == null ? 0 : 1;
        };
    while (Uninlined.call(attempt) == 0) {
      readiness.inward.await(SelectionKey.OP_ACCEPT, Deadlines.NEVER);
    }
    return Connection.of(scheduler, accepted[0]);
  }

  /** A task that is waiting to accept gets a ClosedChannelException. */
  @Override
  public void close() throws IOException {
    readiness.close();
  }
}
