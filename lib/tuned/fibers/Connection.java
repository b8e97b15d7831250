package lib.tuned.fibers;

import java.io.Closeable;
import java.io.IOException;
import java.net.SocketAddress;
import java.net.SocketOption;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import lib.tuned.Deadlines;

/**
 * A TCP connection whose reads and writes park the fiber, and not its worker. Threads may use it
 * too. One task may read while another writes. A wait that is cancelled or times out leaves the
 * connection open, and the buffer's position shows what was done.
 */
public final class Connection implements Closeable {
  private final SocketChannel channel;
  private final Readiness readiness;

  /** Plain, and the reader's. Whether the latest read left room, and so took all that there was. */
  private boolean drained;

  private Connection(Scheduler scheduler, SocketChannel channel) throws IOException {
    this.channel = channel;
    this.readiness = new Readiness(scheduler, channel);
  }

  /** Takes over a channel, and closes it if that fails. */
  static Connection of(Scheduler scheduler, SocketChannel channel) throws IOException {
    try {
      return new Connection(scheduler, channel);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** Connects to an address that is already resolved. The scheduler's workers poll the socket. */
  public static Connection open(Scheduler scheduler, SocketAddress address)
      throws IOException, InterruptedException {
    SocketChannel channel = SocketChannel.open();
    Connection connection = of(scheduler, channel);
    try {
      int connected = Uninlined.call(() -> channel.connect(address) ? 1 : 0);
      while (connected == 0) {
        connection.readiness.outward.await(SelectionKey.OP_CONNECT, Deadlines.NEVER);
        connected = Uninlined.call(() -> channel.finishConnect() ? 1 : 0);
      }
      // Left in, it would end every selection at once, and the JDK would not say for which key.
      connection.readiness.outward.drop();
      return connection;
    } catch (IOException | InterruptedException | RuntimeException e) {
      connection.close();
      throw e;
    }
  }

  /** Sets an option of the socket, such as TCP_NODELAY. */
  public <T> void setOption(SocketOption<T> option, T value) throws IOException {
    channel.setOption(option, value);
  }

  /** Waits for at least one byte. Returns how many it read, or -1 at the end of the stream. */
  public int read(ByteBuffer into) throws IOException, InterruptedException {
    return read(into, Deadlines.NEVER);
  }

  /** {@link #read(ByteBuffer)} that throws SocketTimeoutException after so long. */
  public int read(ByteBuffer into, Duration timeout) throws IOException, InterruptedException {
    return read(into, Deadlines.after(Deadlines.nanosOf(timeout)));
  }

  /** Writes all that remains in the buffer. */
  public void write(ByteBuffer from) throws IOException, InterruptedException {
    write(from, Deadlines.NEVER);
  }

  /** {@link #write(ByteBuffer)} that throws SocketTimeoutException after so long. */
  public void write(ByteBuffer from, Duration timeout) throws IOException, InterruptedException {
    write(from, Deadlines.after(Deadlines.nanosOf(timeout)));
  }

  /** A task that is waiting to read or write gets a ClosedChannelException. */
  @Override
  public void close() throws IOException {
    readiness.close();
  }

  private int read(ByteBuffer into, long deadline) throws IOException, InterruptedException {
    if (!into.hasRemaining()) {
      return 0;
    }
    while (true) {
      // As in Tokio, a read that would most likely find nothing is not tried.
      boolean inTime = !drained || readiness.inward.await(SelectionKey.OP_READ, deadline);
      int count = Uninlined.call(() -> channel.read(into));
      drained = count >= 0 && into.hasRemaining();
      if (count != 0) {
        return count;
      } else if (!inTime) {
        throw new SocketTimeoutException("nothing came in time");
      }
    }
  }

  private void write(ByteBuffer from, long deadline) throws IOException, InterruptedException {
    Uninlined.call(() -> channel.write(from));
    while (from.hasRemaining()) {
      if (!readiness.outward.await(SelectionKey.OP_WRITE, deadline)) {
        throw new SocketTimeoutException(from.remaining() + " bytes were not written in time");
      }
      Uninlined.call(() -> channel.write(from));
    }
  }
}
