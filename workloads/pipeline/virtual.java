//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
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
 * Many virtual threads, each pair of neighbours with a BlockingQueue of its own. No queue is
 * contended, so this shows the scheduler. An operation is a message through a whole lane.
 *
 * <p>{@code jbang workloads/pipeline/virtual.java --param lanes=1000}
 */
class virtual {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    List<Share> shares = Share.split(job.size(500_000), job.positive("lanes", 1));
    int stages = job.count("stages", 0);
    int work = job.count("work", 0);
    int capacity = job.capacity(16);
    List<List<BlockingQueue<Long>>> lanes = new ArrayList<>();
    for (int lane = 0; lane < shares.size(); lane++) {
      lanes.add(Stream.generate(() -> newQueue(capacity)).limit(stages + 1L).toList());
    }
    return () -> {
      Tasks tasks = new Tasks(threads);
      for (int lane = 0; lane < shares.size(); lane++) {
        startLane(tasks, lanes.get(lane), shares.get(lane), work);
      }
      return tasks.join();
    };
  }

  private static BlockingQueue<Long> newQueue(int capacity) {
    return switch (capacity) {
      case 0 -> new SynchronousQueue<>();
      case Job.UNBOUNDED -> new LinkedBlockingQueue<>();
      default -> new ArrayBlockingQueue<>(capacity);
    };
  }

  /** From the receiver back to the sender, so that each task has somewhere to send. */
  private static void startLane(
      Tasks tasks, List<BlockingQueue<Long>> links, Share share, int work) {
    tasks.count(() -> receive(links.getLast(), share));
    for (int stage = links.size() - 1; stage > 0; stage--) {
      BlockingQueue<Long> in = links.get(stage - 1);
      BlockingQueue<Long> out = links.get(stage);
      tasks.start(() -> relay(in, out, share, work));
    }
    tasks.start(() -> send(links.getFirst(), share));
  }

  private static void send(BlockingQueue<Long> out, Share share) throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      out.put(i);
    }
  }

  private static void relay(BlockingQueue<Long> in, BlockingQueue<Long> out, Share share, int work)
      throws InterruptedException {
    for (long i = share.from(); i < share.to(); i++) {
      out.put((SplitMix.mix(in.take(), work) & Long.MAX_VALUE) + 1);
    }
  }

  private static Answer receive(BlockingQueue<Long> in, Share share) throws InterruptedException {
    long count = 0;
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      sum += in.take();
      count++;
    }
    return new Answer(count, sum);
  }
}
