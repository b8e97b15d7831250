package lib.harness;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Lets tests reach what the harness keeps from scripts. */
public final class Insides {
  private Insides() {}

  /** Whether warm-up settled. */
  public static boolean warmUp(
      String flags, LongSupplier clock, LongSupplier compilerNanos, Callable<Long> pass)
      throws Exception {
    return new Warmup(Request.parse(flags.split(" ")), clock, compilerNanos)
        .untilSettled(pass, LongStream.builder());
  }

  /** Makes a warm-up pass and some timed ones, and returns the run's metrics. */
  public static Map<String, Double> metricsOf(int timedPasses, Workload workload) throws Exception {
    Job job = new Job(Request.parse(new String[0]));
    Passes passes = new Passes(job, workload);
    passes.time();
    job.forgetWarmup();
    for (int pass = 0; pass < timedPasses; pass++) {
      passes.time();
    }
    return job.recorded.metrics();
  }

  /** The compiler's time, as read from a folder like {@code /proc/self/task}. */
  public static LongSupplier compilerNanos(Path threads, LongSupplier finishedNanos) {
    return new JitCompiler(threads.toFile(), finishedNanos)::nanos;
  }
}
