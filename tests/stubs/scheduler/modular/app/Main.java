package app;

import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;

/** Sets properties at the top of main, and prints what has come of them. */
public class Main {
  public static void main(String[] args) throws Exception {
    System.setProperty("jdk.virtualThreadScheduler.parallelism", "1");
    System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "37");
    System.setProperty("java.net.preferIPv4Stack", "true");
    System.out.println("threads before use: " + platformThreads("handoff|ForkJoin|Poller|spacer"));

    Set<String> carriers = ConcurrentHashMap.newKeySet();
    try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 20; i++) {
        threads.execute(
            () -> {
              for (long until = System.nanoTime() + 1_000_000; System.nanoTime() < until; ) {
                Thread.onSpinWait();
              }
              carriers.add(Thread.currentThread().toString().split("@")[1]);
            });
      }
    }
    System.out.println("carriers: " + carriers.size() + ", ours: " + platformThreads("carriers"));
    System.out.println("pollers: " + platformThreads("[Pp]oller"));
    System.out.println("common pool: " + ForkJoinPool.getCommonPoolParallelism());
    try {
      SocketChannel.open(StandardProtocolFamily.INET6).close();
    } catch (UnsupportedOperationException e) {
      System.out.println("IPv4 only");
    }
  }

  /** How many have this in their name, or in that of their class. */
  private static long platformThreads(String pattern) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(one -> (one.getName() + one.getClass()).matches(".*(" + pattern + ").*"))
        .count();
  }
}
