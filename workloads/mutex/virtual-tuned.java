//TIER tuned
//TWEAKS lock flags scheduler
//SOURCES virtual.java ../../lib/tuned/*.java
//RUNTIME_OPTIONS -Djdk.trackAllThreads=false
//MAIN tuned

import java.util.List;
import lib.harness.Answer;
import lib.harness.Counter;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.Skip;
import lib.harness.Tasks;
import lib.tuned.Mutex;

/**
 * virtual.java with the project's lock, which is not reentrant and backs off before it parks. Like
 * a ReentrantLock, it lets one worker keep the lock for long runs.
 */
class tuned {
  public static void main(String[] args) {
    Harness.requireScheduler(args, "--workloads mutex --impls virtual-tuned");
    Harness.run(args, tuned::prepare);
  }

  static Pass prepare(Job job) {
    if (!job.tweak("lock")) {
      return virtual.prepare(job, Thread.ofVirtual().factory());
    }
    if (job.has("lock")) {
      throw new Skip("it has a lock of its own, which is not fair");
    }
    long size = job.size(1_000_000);
    List<Share> shares = Share.split(size, job.positive("workers", 8));
    Mutex mutex = new Mutex();
    Counter counter = Counter.withWork(job);
    Turns turns = new Turns(job, size, shares.size());
    return () -> {
      Tasks workers = new Tasks(Thread.ofVirtual().factory());
      for (Share share : shares) {
        workers.count(() -> work(mutex, counter, turns, share));
      }
      return workers.join().plus(new Answer(0, counter.value()));
    };
  }

  private static Answer work(Mutex mutex, Counter counter, Turns turns, Share share) {
    long early = turns.early();
    long earlyTurns = 0;
    long cycles = 0;
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      sum += counter.outside(i);
      long turn;
      mutex.lock();
      try {
        turn = counter.increment();
      } finally {
        mutex.unlock();
      }
      earlyTurns += turn < early ? 1 : 0;
      cycles++;
    }
    turns.took(earlyTurns);
    return new Answer(cycles, sum);
  }
}
