//JAVA 25+
//DEPS org.eclipse.jetty:jetty-server:12.0.27
//SOURCES Pages.java

import java.net.InetAddress;
import java.util.concurrent.Executors;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty selects on a platform thread, and starts a virtual one a request. It prints its port. */
class Jetty {
  public static void main(String[] args) throws Exception {
    var pages = Pages.all();
    QueuedThreadPool threads = new QueuedThreadPool();
    threads.setVirtualThreadsExecutor(Executors.newVirtualThreadPerTaskExecutor());
    Server server = new Server(threads);
    ServerConnector connector = new ServerConnector(server);
    connector.setHost(InetAddress.getLoopbackAddress().getHostAddress());
    connector.setAcceptQueueSize(4096);
    server.addConnector(connector);
    server.setHandler(
        new Handler.Abstract() {
          @Override
          public boolean handle(Request request, Response answer, Callback sent) throws Exception {
            Content.Sink.write(
                answer, true, pages.get(request.getHttpURI().getPath()).call(), sent);
            return true;
          }
        });
    server.start();
    System.out.println(connector.getLocalPort());
  }
}
