package lib.harness;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Objects;

/** Tells how long the JIT compiler has been at work. */
final class JitCompiler {
  private long unfinishedNanos;
  private long askedAt = System.nanoTime();

  /**
   * The JVM counts a compilation only once it ends, and a long one would look like none. So if a
   * compiler thread is running now, all the time since the last call counts as well.
   */
  long nanos() {
    long now = System.nanoTime();
    unfinishedNanos += isRunning() ? now - askedAt : 0;
    askedAt = now;
    // Under -Xint there is no compiler.
    var compiler = ManagementFactory.getCompilationMXBean();
    return unfinishedNanos
        + (compiler == null ? 0 : compiler.getTotalCompilationTime() * 1_000_000);
  }

  /**
   * Only Linux tells. A line of proc_pid_stat(5) has the name, cut to 15 letters, then the state.
   */
  private static boolean isRunning() {
    File[] threads = new File("/proc/self/task").listFiles();
    for (File thread : Objects.requireNonNullElse(threads, new File[0])) {
      if (statOf(thread).contains("(C2 CompilerThre) R")) {
        return true;
      }
    }
    return false;
  }

  private static String statOf(File thread) {
    try {
      return Files.readString(thread.toPath().resolve("stat"), StandardCharsets.ISO_8859_1);
    } catch (IOException threadHasEnded) {
      return "";
    }
  }
}
