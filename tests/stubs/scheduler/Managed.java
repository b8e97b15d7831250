import java.lang.management.ManagementFactory;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.management.VirtualThreadSchedulerMXBean;

/** Uses what only JDK 25 has: a scoped value, and the scheduler's MXBean. */
class Managed {
  private static final ScopedValue<String> NAME = ScopedValue.newInstance();

  public static void main(String[] args) throws Exception {
    var scheduler = ManagementFactory.getPlatformMXBean(VirtualThreadSchedulerMXBean.class);
    scheduler.setParallelism(3);
    AtomicInteger arrived = new AtomicInteger();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 3; i++) {
        threads.submit(
            () -> {
              arrived.incrementAndGet();
              while (arrived.get() < 3) {
                Thread.onSpinWait();
              }
            });
      }
      var bound = ScopedValue.where(NAME, "kept");
      System.out.println(threads.submit(() -> bound.call(Managed::afterSleep)).get());
    }
    System.out.println(scheduler.getParallelism() + " " + scheduler.getPoolSize());
  }

  private static String afterSleep() throws InterruptedException {
    Thread.sleep(1);
    return NAME.get();
  }
}
