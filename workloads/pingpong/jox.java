//TIER library
//DEPS com.softwaremill.jox:channels:1.0.1
//SOURCES ../../lib/harness/Harness.java

import com.softwaremill.jox.Channel;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tasks;

/**
 * Round trips between two virtual threads over Jox channels. With several CPUs Jox spins before it
 * parks, which buys latency with CPU time.
 *
 * <p>{@code jbang workloads/pingpong/jox.java --threads 1}
 */
class jox {
  /** A prime, so that the samples do not fall in step with a scheduler's periodic checks. */
  private static final int TIMED_EVERY = 17;

  public static void main(String[] args) {
    Harness.run(args, jox::prepare);
  }

  static Pass prepare(Job job) {
    long trips = job.size(20_000);
    int capacity = job.capacity(1);
    Channel<Long> there = newChannel(capacity);
    Channel<Long> back = newChannel(capacity);
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      tasks.start(() -> pong(there, back, trips));
      tasks.count(() -> ping(there, back, trips, job));
      return tasks.join();
    };
  }

  private static Channel<Long> newChannel(int capacity) {
    return capacity == Job.UNBOUNDED
        ? Channel.newUnlimitedChannel()
        : Channel.newBufferedChannel(capacity);
  }

  private static Answer ping(Channel<Long> there, Channel<Long> back, long trips, Job job)
      throws InterruptedException {
    long token = 0;
    long trip = 0;
    for (; trip < trips; trip++) {
      boolean timed = trip % TIMED_EVERY == 0;
      long start = timed ? System.nanoTime() : 0;
      there.send(token + 1);
      token = back.receive();
      if (timed) {
        job.latency(System.nanoTime() - start);
      }
    }
    return new Answer(trip, token);
  }

  private static void pong(Channel<Long> there, Channel<Long> back, long trips)
      throws InterruptedException {
    for (long trip = 0; trip < trips; trip++) {
      back.send(there.receive() + 1);
    }
  }
}
