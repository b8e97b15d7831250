//CHOICES platform:os-thread virtual
//SOURCES parts/Handler.java

import example.Cache;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A request that looks in the project's cache, and then calls a server on loopback: one that
 * answers a line with a line, as Redis does. PORT says where it listens.
 */
class shop {
  private static final int PORT = Integer.parseInt(System.getenv().getOrDefault("PORT", "6379"));

  public static void main(String[] args) {
    Handler.run(
        args,
        () -> {
          Cache prices = new Cache(500);
          Queue<Socket> idle = new ConcurrentLinkedQueue<>();
          return request -> {
            prices.get(ThreadLocalRandom.current().nextInt(1000), item -> item + 1);
            Socket spare = idle.poll();
            Socket socket =
                spare != null ? spare : new Socket(InetAddress.getLoopbackAddress(), PORT);
            ping(socket, request.timeLeft().toMillis());
            idle.add(socket);
          };
        });
  }

  private static void ping(Socket socket, long millisLeft) throws IOException {
    try {
      socket.setSoTimeout((int) millisLeft + 1);
      socket.getOutputStream().write("PING\r\n".getBytes(StandardCharsets.US_ASCII));
      if (socket.getInputStream().read(new byte[64]) < 0) {
        throw new IOException("the server hung up");
      }
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }
}
