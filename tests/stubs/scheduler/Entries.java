import java.lang.reflect.Field;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/** Hands the scheduler a task in each way that a JDK could, from outside and from inside. */
class Entries {
  public static void main(String[] args) throws Exception {
    Thread.startVirtualThread(() -> {}).join();
    Field field = Class.forName("java.lang.VirtualThread").getDeclaredField("DEFAULT_SCHEDULER");
    field.setAccessible(true);
    ForkJoinPool scheduler = (ForkJoinPool) field.get(null);
    CountDownLatch left = new CountDownLatch(16);
    handOver(scheduler, left::countDown);
    Thread.startVirtualThread(() -> handOver(scheduler, left::countDown));
    left.await();
    System.out.println(scheduler.getClass().getSimpleName());
  }

  private static void handOver(ForkJoinPool scheduler, Runnable task) {
    scheduler.execute(task);
    scheduler.execute(ForkJoinTask.adapt(task));
    scheduler.submit(task);
    scheduler.submit(task, "result");
    scheduler.submit(Executors.callable(task));
    scheduler.submit(ForkJoinTask.adapt(task));
    scheduler.externalSubmit(ForkJoinTask.adapt(task));
    scheduler.lazySubmit(ForkJoinTask.adapt(task));
  }
}
