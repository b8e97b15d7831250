//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tasks;

/**
 * Round trips between two virtual threads: the cost of parking and waking. The loop is closed, so a
 * stall delays one sample and not the many that a real queue would hold.
 *
 * <p>{@code jbang workloads/pingpong/virtual.java --threads 1}
 */
class virtual {
  /** A prime, so that the samples do not fall in step with a scheduler's periodic checks. */
  private static final int TIMED_EVERY = 17;

  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    long trips = job.size(20_000);
    int capacity = job.capacity(1);
    BlockingQueue<Long> there = newQueue(capacity);
    BlockingQueue<Long> back = newQueue(capacity);
    return () -> {
      Tasks tasks = new Tasks(threads);
      tasks.start(() -> pong(there, back, trips));
      tasks.count(() -> ping(there, back, trips, job));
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

  private static Answer ping(
      BlockingQueue<Long> there, BlockingQueue<Long> back, long trips, Job job)
      throws InterruptedException {
    long token = 0;
    long trip = 0;
    for (; trip < trips; trip++) {
      boolean timed = trip % TIMED_EVERY == 0;
      long start = timed ? System.nanoTime() : 0;
      there.put(token + 1);
      token = back.take();
      if (timed) {
        job.latency(System.nanoTime() - start);
      }
    }
    return new Answer(trip, token);
  }

  private static void pong(BlockingQueue<Long> there, BlockingQueue<Long> back, long trips)
      throws InterruptedException {
    for (long trip = 0; trip < trips; trip++) {
      back.put(there.take() + 1);
    }
  }
}
