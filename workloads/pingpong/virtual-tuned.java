//TIER tuned
//TWEAKS channel flags scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tasks;
import lib.tuned.LongChannel;

/**
 * virtual.java with the project's channel. On the JDK's scheduler it spins before it parks, so read
 * the cores used beside the rate.
 */
class tuned {
  /** The same as in virtual.java. */
  private static final int TIMED_EVERY = 17;

  /** What receive returns on a closed channel. These are never closed. */
  private static final long IF_CLOSED = -1;

  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads pingpong --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) {
    if (!job.tweak("channel")) {
      return virtual.prepare(job, Thread.ofVirtual().factory());
    }
    long trips = job.size(20_000);
    int capacity = job.capacity(1);
    LongChannel there = new LongChannel(capacity);
    LongChannel back = new LongChannel(capacity);
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      tasks.start(() -> pong(there, back, trips));
      tasks.count(() -> ping(there, back, trips, job));
      return tasks.join();
    };
  }

  private static Answer ping(LongChannel there, LongChannel back, long trips, Job job)
      throws InterruptedException {
    long token = 0;
    long trip = 0;
    for (; trip < trips; trip++) {
      boolean timed = trip % TIMED_EVERY == 0;
      long start = timed ? System.nanoTime() : 0;
      there.send(token + 1);
      token = back.receive(IF_CLOSED);
      if (timed) {
        job.latency(System.nanoTime() - start);
      }
    }
    return new Answer(trip, token);
  }

  private static void pong(LongChannel there, LongChannel back, long trips)
      throws InterruptedException {
    for (long trip = 0; trip < trips; trip++) {
      back.send(there.receive(IF_CLOSED) + 1);
    }
  }
}
