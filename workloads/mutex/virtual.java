//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import lib.harness.Answer;
import lib.harness.Counter;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;

/**
 * Virtual threads contend for a ReentrantLock. They are never preempted, so on one CPU each runs
 * its whole share uncontended.
 *
 * <p>{@code jbang workloads/mutex/virtual.java --param workers=2}
 */
class virtual {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    List<Share> shares = Share.split(job.size(1_000_000), job.count("workers", 8));
    Lock lock = new ReentrantLock();
    Counter counter = new Counter(job);
    return () -> {
      Tasks workers = new Tasks(threads);
      for (Share share : shares) {
        workers.count(() -> work(lock, counter, share));
      }
      return workers.join().plus(new Answer(0, counter.value()));
    };
  }

  private static Answer work(Lock lock, Counter counter, Share share) {
    long cycles = 0;
    for (long i = share.from(); i < share.to(); i++) {
      lock.lock();
      try {
        counter.increment();
      } finally {
        lock.unlock();
      }
      cycles++;
    }
    return new Answer(cycles, 0);
  }
}
