import java.lang.reflect.Method;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinWorkerThread;

/** Prints what the JDK asks before it spins: alone, ahead of another thread, and alone again. */
class Spinning {
  public static void main(String[] args) throws Exception {
    Method othersWait = ForkJoinWorkerThread.class.getDeclaredMethod("hasKnownQueuedWork");
    othersWait.setAccessible(true);
    othersWait.invoke(null);
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      System.out.println(threads.submit(() -> answersOf(othersWait)).get());
    }
  }

  private static String answersOf(Method othersWait) throws Exception {
    Object alone = othersWait.invoke(null);
    Thread other = Thread.startVirtualThread(() -> {});
    Object ahead = othersWait.invoke(null);
    other.join();
    return alone + " " + ahead + " " + othersWait.invoke(null);
  }
}
