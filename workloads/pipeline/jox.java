//TIER library
//DEPS com.softwaremill.jox:channels:1.0.1
//SOURCES ../../lib/harness/Harness.java

import com.softwaremill.jox.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.SplitMix;
import lib.harness.Tasks;

/**
 * Many virtual threads, each pair of neighbours with a Jox channel of its own. With several CPUs
 * Jox spins before it parks, even while other tasks are ready to run.
 *
 * <p>{@code jbang workloads/pipeline/jox.java --param lanes=1000}
 */
class jox {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    List<Share> shares = Share.split(job.size(500_000), job.positive("lanes", 1));
    int stages = job.count("stages", 0);
    int work = job.count("work", 0);
    int capacity = job.capacity(16);
    List<List<Channel<Long>>> lanes = new ArrayList<>();
    for (int lane = 0; lane < shares.size(); lane++) {
      lanes.add(Stream.generate(() -> newChannel(capacity)).limit(stages + 1L).toList());
    }
    return () -> {
      Tasks tasks = new Tasks(threads);
      for (int lane = 0; lane < shares.size(); lane++) {
        startLane(tasks, lanes.get(lane), shares.get(lane), work);
      }
      return tasks.join();
    };
  }

  private static Channel<Long> newChannel(int capacity) {
    return capacity == Job.UNBOUNDED
        ? Channel.newUnlimitedChannel()
        : Channel.newBufferedChannel(capacity);
  }

  /** From the receiver back to the sender, so that each task has somewhere to send. */
  private static void startLane(Tasks tasks, List<Channel<Long>> links, Share share, int work) {
    tasks.count(() -> receive(links.getLast(), share));
    for (int stage = links.size() - 1; stage > 0; stage--) {
      Channel<Long> in = links.get(stage - 1);
      Channel<Long> out = links.get(stage);
      tasks.start(() -> relay(in, out, share, work));
    }
    tasks.start(() -> send(links.getFirst(), share));
  }

  private static void send(Channel<Long> out, Share share) throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      out.send(i);
    }
  }

  private static void relay(Channel<Long> in, Channel<Long> out, Share share, int work)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      out.send((SplitMix.mix(in.receive(), work) & Long.MAX_VALUE) + 1);
    }
  }

  private static Answer receive(Channel<Long> in, Share share) throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      sum += in.receive();
      count++;
    }
    return new Answer(count, sum);
  }
}
