//TIER tuned
//TASK 4000
//TWEAKS native one-loop flags
//DEPS io.netty:netty-transport-native-epoll:4.2.21.Final:linux-x86_64
//SOURCES netty.java
//RUNTIME_OPTIONS -Dsun.misc.unsafe.memory.access=allow
//MAIN nettyTuned

import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Skip;

/**
 * netty.java on Netty's native transport, and with both ends of each connection on one event loop.
 * That is where Go and Tokio move them by themselves, and only a client and server in one process
 * can do it. The tweak "flags" lets Netty use Unsafe, which it avoids from JDK 25 on.
 *
 * <p>{@code jbang workloads/socket/netty-tuned.java --tweak native}
 */
class nettyTuned {
  public static void main(String[] args) {
    Harness.run(args, nettyTuned::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    return netty.prepare(job, job.tweak("native") ? epoll() : netty.NIO, job.tweak("one-loop"));
  }

  private static netty.Transport epoll() {
    if (!Epoll.isAvailable()) {
      throw new Skip("its native transport is built for Linux on x86-64: try netty+one-loop");
    }
    return new netty.Transport(
        EpollIoHandler.newFactory(), EpollServerSocketChannel.class, EpollSocketChannel.class);
  }
}
