package tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;

/** Waits for other processes, with a limit that only a real fault reaches. */
public final class Waiting {
  private static final Duration LIMIT = Duration.ofSeconds(90);

  private Waiting() {}

  public static void until(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("gave up waiting until " + what);
      }
      Thread.sleep(20);
    }
  }

  public static void untilGone(List<Long> pids) throws Exception {
    if (pids.isEmpty()) {
      throw new AssertionError("no process was started");
    }
    until("processes " + pids + " are gone", () -> pids.stream().noneMatch(Waiting::isRunning));
  }

  /** In a container, nothing may ever collect a dead orphan. */
  private static boolean isRunning(long pid) {
    try {
      return !Files.readString(Path.of("/proc", "" + pid, "stat")).contains(") Z ");
    } catch (IOException goneOrNotLinux) {
      return ProcessHandle.of(pid).isPresent();
    }
  }
}
