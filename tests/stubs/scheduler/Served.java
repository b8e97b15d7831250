//JAVA 25+
//DEPS io.helidon.webserver:helidon-webserver:4.2.3

import io.helidon.webserver.WebServer;
import java.net.InetAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Helidon, which has a virtual thread for each connection, and its clients, all on loopback. */
class Served {
  public static void main(String[] args) throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    WebServer server =
        WebServer.builder()
            .address(loopback)
            .routing(
                routes ->
                    routes.get(
                        "/{word}",
                        (request, response) -> {
                          Thread.sleep(1);
                          response.send(request.path().path());
                        }))
            .build()
            .start();
    AtomicInteger right = new AtomicInteger();
    try (var clients = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int client = 0; client < 50; client++) {
        clients.submit(
            () -> {
              for (int i = 0; i < 100; i++) {
                URI uri =
                    new URI(
                        "http",
                        null,
                        loopback.getHostAddress(),
                        server.port(),
                        "/" + i,
                        null,
                        null);
                try (var body = uri.toURL().openStream()) {
                  String answer = new String(body.readAllBytes(), StandardCharsets.UTF_8);
                  right.addAndGet(answer.equals("/" + i) ? 1 : 0);
                }
              }
              return true;
            });
      }
    }
    server.stop();
    System.out.println(right + " " + System.getProperty("handoff.scheduler"));
  }
}
