//TIER stock
//SOURCES ../../lib/harness/Harness.java

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Task;
import lib.harness.Tasks;

/**
 * The memory of a parked virtual thread with a stack of some depth. Resident memory grows in the
 * heap's steps, so below about 100,000 tasks only the live heap per task means anything.
 *
 * <p>{@code jbang -R-Xms16m workloads/idle/virtual.java --size 1M}
 */
class virtual {
  public static void main(String[] args) {
    Harness.runParked(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    int taskCount = Math.toIntExact(job.size(10_000));
    int depth = job.count("depth", 0);
    return () -> {
      Tasks parent = new Tasks(threads);
      parent.count(() -> parkAndRelease(job, threads, taskCount, depth));
      return parent.join();
    };
  }

  private static Answer parkAndRelease(Job job, ThreadFactory threads, int taskCount, int depth)
      throws Exception {
    CountDownLatch arrivals = new CountDownLatch(taskCount);
    CountDownLatch gate = new CountDownLatch(1);
    LongAdder released = new LongAdder();
    Runnable waitAtGate = Task.orFail(() -> released.add(waitBelow(depth, arrivals, gate)));
    Thread[] tasks = new Thread[taskCount];
    for (int i = 0; i < taskCount; i++) {
      tasks[i] = threads.newThread(waitAtGate);
      tasks[i].start();
    }

    arrivals.await();
    long parked = 0;
    for (Thread task : tasks) {
      while (task.getState() != Thread.State.WAITING) {
        Thread.sleep(0, 1);
      }
      parked++;
    }
    job.allParked();

    gate.countDown();
    for (Thread task : tasks) {
      task.join();
    }
    return new Answer(parked, released.sum());
  }

  private static long waitBelow(int depth, CountDownLatch arrivals, CountDownLatch gate)
      throws InterruptedException {
    if (depth > 0) {
      return waitBelow(depth - 1, arrivals, gate) + 1;
    }
    arrivals.countDown();
    gate.await();
    return 1;
  }
}
