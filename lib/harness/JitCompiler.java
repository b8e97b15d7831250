package lib.harness;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Objects;
import java.util.function.LongSupplier;

/** Tells how long the JIT compiler has been at work. */
final class JitCompiler {
  private final File threads;
  private final LongSupplier clock;
  private final LongSupplier finishedNanos;
  private long unfinishedNanos;
  private long askedAt;

  JitCompiler() {
    this(new File("/proc/self/task"), System::nanoTime, JitCompiler::reportedNanos);
  }

  JitCompiler(File threads, LongSupplier clock, LongSupplier finishedNanos) {
    this.threads = threads;
    this.clock = clock;
    this.finishedNanos = finishedNanos;
    this.askedAt = clock.getAsLong();
  }

  /**
   * The JVM counts a compilation only once it ends, and a long one would look like none. So if a
   * compiler thread is running now, all the time since the last call counts as well.
   */
  long nanos() {
    long now = clock.getAsLong();
    unfinishedNanos += isRunning() ? now - askedAt : 0;
    askedAt = now;
    return unfinishedNanos + finishedNanos.getAsLong();
  }

  private static long reportedNanos() {
    // Under -Xint there is no compiler.
    var compiler = ManagementFactory.getCompilationMXBean();
    return compiler == null ? 0 : compiler.getTotalCompilationTime() * 1_000_000;
  }

  /**
   * Only Linux tells. A line of proc_pid_stat(5) has the name, cut to 15 letters, then the state.
   */
  private boolean isRunning() {
    for (File thread : Objects.requireNonNullElse(threads.listFiles(), new File[0])) {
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
