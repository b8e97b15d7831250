//TIER stock
//TASK os-thread
//SOURCES virtual.java
//MAIN platform
// Includes virtual.java: an edit there changes this script too.

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Service;

/**
 * The code of virtual.java on two pools of OS threads: {@code handlers} of them take requests from
 * a queue, and one for each slot makes the downstream calls.
 *
 * <p>{@code jbang workloads/service/platform.java --param handlers=20}
 */
class platform {
  public static void main(String[] args) {
    Harness.runOnce(args, platform::prepare);
  }

  static Pass prepare(Job job) throws Exception {
    Service service = new Service(job);
    ExecutorService handlers = job.once(() -> started(service.handlers()));
    ExecutorService callers = job.once(() -> started(service.pool()));
    return virtual.prepare(service, task -> handlers.execute(() -> timed(service, task)), callers);
  }

  private static void timed(Service service, Runnable task) {
    long taken = System.nanoTime();
    task.run();
    service.handlerHeldSince(taken);
  }

  private static ExecutorService started(int threads) {
    ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(threads);
    pool.prestartAllCoreThreads();
    return pool;
  }
}
