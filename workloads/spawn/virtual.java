//TIER stock
//TASK 500
//SOURCES ../../lib/harness/Harness.java

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Tasks;

/**
 * The cost of starting and joining a virtual thread. The tasks never block, so none needs a stack
 * on the heap: the idle family shows what that costs.
 *
 * <p>{@code jbang workloads/spawn/virtual.java --size 1M}
 */
class virtual {
  public static void main(String[] args) {
    Harness.run(args, job -> prepare(job, Thread.ofVirtual().factory()));
  }

  static Pass prepare(Job job, ThreadFactory threads) {
    int taskCount = Math.toIntExact(job.size(10_000));
    return switch (job.choice("shape", "fan", "chain", "remote")) {
      case "chain" ->
          () -> {
            CompletableFuture<Answer> end = new CompletableFuture<>();
            startLink(threads, taskCount, 0, 0, end);
            return end.get();
          };
      case "remote" -> () -> spawnAndJoin(threads, taskCount);
      default ->
          () -> {
            Tasks parent = new Tasks(threads);
            parent.count(() -> spawnAndJoin(threads, taskCount));
            return parent.join();
          };
    };
  }

  private static void startLink(
      ThreadFactory threads, int length, long index, long sum, CompletableFuture<Answer> end) {
    Runnable link =
        () -> {
          if (index + 1 < length) {
            startLink(threads, length, index + 1, sum + index, end);
          } else {
            end.complete(new Answer(index + 1, sum + index));
          }
        };
    threads.newThread(link).start();
  }

  private static Answer spawnAndJoin(ThreadFactory threads, int taskCount)
      throws InterruptedException {
    Thread[] tasks = new Thread[taskCount];
    long[] results = new long[taskCount];
    for (int i = 0; i < taskCount; i++) {
      int index = i;
      tasks[i] = threads.newThread(() -> results[index] = index);
      tasks[i].start();
    }
    int joined = 0;
    long sum = 0;
    for (Thread task : tasks) {
      task.join();
      sum += results[joined++];
    }
    return new Answer(joined, sum);
  }
}
