//JAVA 25+
//DEPS io.helidon.webserver:helidon-webserver:4.2.7
//SOURCES Pages.java

import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.HttpRouting;
import java.net.InetAddress;

/** Helidon gives each connection a virtual thread, which reads its socket. It prints its port. */
class Helidon {
  public static void main(String[] args) throws Exception {
    HttpRouting.Builder routes = HttpRouting.builder();
    Pages.all()
        .forEach((path, page) -> routes.get(path, (request, answer) -> answer.send(page.call())));
    WebServer server =
        WebServer.builder()
            .address(InetAddress.getLoopbackAddress())
            .backlog(4096)
            .routing(routes)
            .build()
            .start();
    System.out.println(server.port());
  }
}
