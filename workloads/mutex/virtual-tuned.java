//TIER tuned
//TWEAKS lock flags
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -XX:+UseParallelGC -Djdk.trackAllThreads=false
//RUNTIME_OPTIONS -XX:+UnlockExperimentalVMOptions -XX:-DoJVMTIVirtualThreadTransitions
//MAIN tuned

import java.util.List;
import lib.harness.Answer;
import lib.harness.Counter;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Tasks;
import lib.tuned.Mutex;

/**
 * virtual.java with the project's lock, which is not reentrant and backs off before it parks. Like
 * a ReentrantLock, it lets one worker keep the lock for long runs.
 *
 * <p>{@code jbang workloads/mutex/virtual-tuned.java --tweak lock}
 */
class tuned {
  public static void main(String[] args) {
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) {
    if (!job.tweak("lock")) {
      return virtual.prepare(job, Thread.ofVirtual().factory());
    }
    long size = job.size(1_000_000);
    List<Share> shares = Share.split(size, job.positive("workers", 8));
    Mutex mutex = new Mutex();
    Counter counter = Counter.withWork(job);
    return () -> {
      Tasks workers = new Tasks(Thread.ofVirtual().factory());
      for (Share share : shares) {
        workers.count(() -> work(mutex, counter, share));
      }
      return workers.join().plus(new Answer(0, counter.value()));
    };
  }

  static Answer work(Mutex mutex, Counter counter, Share share) {
    long cycles = 0;
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      sum += counter.outside(i);
      mutex.lock();
      try {
        counter.increment();
      } finally {
        mutex.unlock();
      }
      cycles++;
    }
    return new Answer(cycles, sum);
  }
}
