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
  private final LongSupplier finishedNanos;
  private long finishedBefore;
  private long ranBefore;
  private long nanos;

  JitCompiler() {
    this(new File("/proc/self/task"), JitCompiler::reportedNanos);
  }

  JitCompiler(File threads, LongSupplier finishedNanos) {
    this.threads = threads;
    this.finishedNanos = finishedNanos;
  }

  /**
   * The JVM counts a compilation only once it ends, and a long one would look like none. So since
   * the last call, the compiler has worked for at least as long as its threads have run.
   */
  long nanos() {
    long finished = finishedNanos.getAsLong();
    long ran = ranNanos();
    nanos += Math.max(finished - finishedBefore, ran - ranBefore);
    finishedBefore = finished;
    ranBefore = ran;
    return nanos;
  }

  private static long reportedNanos() {
    // Under -Xint there is no compiler.
    var compiler = ManagementFactory.getCompilationMXBean();
    return compiler == null ? 0 : compiler.getTotalCompilationTime() * 1_000_000;
  }

  /**
   * Only Linux tells. It cuts a name to 15 letters, and schedstat starts with the time on a CPU.
   */
  private long ranNanos() {
    long ran = 0;
    for (File thread : Objects.requireNonNullElse(threads.listFiles(), new File[0])) {
      try {
        if (read(thread, "comm").startsWith("C2 CompilerThre")) {
          ran += Long.parseLong(read(thread, "schedstat").split(" ", 2)[0]);
        }
      } catch (IOException threadHasEnded) {
        // Its compilations have ended too, and the JVM has counted them.
      }
    }
    return ran;
  }

  private static String read(File thread, String name) throws IOException {
    return Files.readString(thread.toPath().resolve(name), StandardCharsets.ISO_8859_1);
  }
}
