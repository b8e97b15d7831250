//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.util.List;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;

/**
 * Virtual threads that only yield: a trip through the scheduler with nothing to wake. A yield is a
 * hint, and schedulers differ in whom they run next.
 *
 * <p>{@code jbang workloads/yield/virtual.java --param tasks=2}
 */
class virtual {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    List<Share> shares = Share.split(job.size(500_000), job.positive("tasks", 100));
    return () -> {
      Tasks tasks = new Tasks(threads);
      for (Share share : shares) {
        tasks.count(() -> keepYielding(share));
      }
      return tasks.join();
    };
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is the work.
  private static Answer keepYielding(Share share) {
    long count = 0;
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      Thread.yield();
      count++;
      sum += i;
    }
    return new Answer(count, sum);
  }
}
