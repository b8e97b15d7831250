//TIER library
//DEPS com.softwaremill.jox:channels:1.0.1
//SOURCES ../../lib/harness/Harness.java

import com.softwaremill.jox.Channel;
import com.softwaremill.jox.ChannelDone;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;
import lib.harness.Traffic;

/**
 * Messages through a Jox channel between virtual threads. Jox spins before it parks when it has
 * several CPUs, so read the CPU time beside the rate.
 *
 * <p>{@code jbang workloads/channel/jox.java --param capacity=1 --param senders=4}
 */
class jox {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    int capacity = job.capacity(1024);
    int receiverCount = job.count("receivers", 1);
    Traffic traffic = new Traffic(job, job.size(1_000_000), job.count("senders", 1), capacity);
    Channel<Object> channel = newChannel(capacity);
    return () -> {
      Tasks receivers = new Tasks(threads);
      for (int i = 0; i < receiverCount; i++) {
        receivers.count(() -> receive(channel, traffic.receiver()));
      }
      Tasks senders = new Tasks(threads);
      for (Share share : traffic.shares()) {
        senders.start(() -> send(channel, traffic, share));
      }
      senders.join();
      channel.done();
      return receivers.join();
    };
  }

  static Channel<Object> newChannel(int capacity) {
    return switch (capacity) {
      case 0 -> Channel.newRendezvousChannel();
      case Job.UNBOUNDED -> Channel.newUnlimitedChannel();
      default -> Channel.newBufferedChannel(capacity);
    };
  }

  private static void send(Channel<Object> channel, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      channel.send(traffic.message(i));
    }
  }

  private static Answer receive(Channel<Object> channel, Traffic.Receiver receiver)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    while (true) {
      Object message = channel.receiveOrClosed();
      if (message instanceof ChannelDone) {
        return new Answer(count, sum);
      }
      count++;
      sum += receiver.read(message);
    }
  }
}
