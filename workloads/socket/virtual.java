//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;

/**
 * Blocking sockets on virtual threads. A read that finds nothing goes through a poller, which one
 * connection pays for in full and many connections share.
 *
 * <p>{@code jbang workloads/socket/virtual.java --param connections=100}
 */
class virtual {
  /** A prime, so that the samples do not fall in step with a scheduler's periodic checks. */
  private static final int TIMED_EVERY = 17;

  private record Connection(Socket client, Socket server) {}

  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) throws Exception {
    List<Share> shares = Share.split(job.size(10_000), job.positive("connections", 1));
    List<Connection> connections = job.once(() -> connect(shares.size()));
    return () -> {
      Tasks tasks = new Tasks(threads);
      for (int i = 0; i < shares.size(); i++) {
        Connection connection = connections.get(i);
        Share share = shares.get(i);
        boolean first = i == 0;
        tasks.start(() -> echo(connection.server(), share));
        tasks.count(() -> request(connection.client(), share, first, job));
      }
      return tasks.join();
    };
  }

  private static List<Connection> connect(int count) throws IOException {
    List<Connection> connections = new ArrayList<>();
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      for (int i = 0; i < count; i++) {
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept();
        client.setTcpNoDelay(true);
        server.setTcpNoDelay(true);
        connections.add(new Connection(client, server));
      }
    }
    return connections;
  }

  private static Answer request(Socket socket, Share share, boolean timing, Job job)
      throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    OutputStream out = socket.getOutputStream();
    ByteBuffer message = ByteBuffer.allocate(Long.BYTES);
    long count = 0;
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      boolean timed = timing && count % TIMED_EVERY == 0;
      long start = timed ? System.nanoTime() : 0;
      out.write(message.putLong(0, i).array());
      sum += in.readLong();
      if (timed) {
        job.latency(System.nanoTime() - start);
      }
      count++;
    }
    return new Answer(count, sum);
  }

  private static void echo(Socket socket, Share share) throws IOException {
    DataInputStream in = new DataInputStream(socket.getInputStream());
    OutputStream out = socket.getOutputStream();
    byte[] message = new byte[Long.BYTES];
    for (long i = share.from(); i < share.to(); i++) {
      in.readFully(message);
      out.write(message);
    }
  }
}
