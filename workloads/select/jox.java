//TIER library
//DEPS com.softwaremill.jox:channels:1.0.1
//SOURCES ../../lib/harness/Harness.java

import com.softwaremill.jox.Channel;
import com.softwaremill.jox.Select;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;
import lib.harness.Traffic;

/**
 * Jox's select over two channels, on virtual threads. It favours its first clause, where Go's picks
 * at random.
 *
 * <p>{@code jbang workloads/select/jox.java --param capacity=1}
 */
class jox {
  /** Each sender's last message. Closing would end a select while the other channel has more. */
  private static final Object END = new Object();

  public static void main(String[] args) {
    Harness.run(args, jox::prepare);
  }

  static Pass prepare(Job job) {
    int capacity = job.capacity(1024);
    Traffic traffic = new Traffic(job, job.size(1_000_000), 2, 2L * capacity);
    Channel<Object> left = newChannel(capacity);
    Channel<Object> right = newChannel(capacity);
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      tasks.count(() -> receive(left, right, traffic.receiver()));
      tasks.start(() -> send(left, traffic, traffic.shares().get(0)));
      tasks.start(() -> send(right, traffic, traffic.shares().get(1)));
      return tasks.join();
    };
  }

  private static Channel<Object> newChannel(int capacity) {
    return capacity == Job.UNBOUNDED
        ? Channel.newUnlimitedChannel()
        : Channel.newBufferedChannel(capacity);
  }

  private static void send(Channel<Object> channel, Traffic traffic, Share share)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      channel.send(traffic.message(i));
    }
    channel.send(END);
  }

  private static Answer receive(
      Channel<Object> left, Channel<Object> right, Traffic.Receiver receiver)
      throws InterruptedException {
    long count = 0;
    long sum = 0;
    int sending = 2;
    while (sending > 0) {
      Object message = Select.select(left.receiveClause(), right.receiveClause());
      if (message == END) {
        sending--;
      } else {
        count++;
        sum += receiver.read(message);
      }
    }
    return new Answer(count, sum);
  }
}
