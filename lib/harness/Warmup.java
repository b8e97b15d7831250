package lib.harness;

import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;

/** Runs passes until their times and the JIT compiler have settled. */
final class Warmup {
  /**
   * The minimum warm-up time is cut into this many windows. More make each noisier; fewer make each
   * extra window cost more time.
   */
  private static final int WINDOWS = 5;

  /** How far two windows' mean pass times may differ. Lower, and noisy cases never settle. */
  private static final double TOLERANCE = 0.10;

  /** The share of a window that the compiler may still be at work. */
  private static final double COMPILER_SHARE = 0.05;

  private final Request request;
  private final LongSupplier clock;
  private final LongSupplier compilerNanos;

  Warmup(Request request, LongSupplier clock, LongSupplier compilerNanos) {
    this.request = request;
    this.clock = clock;
    this.compilerNanos = compilerNanos;
  }

  /** The passes of one stretch of warm-up. */
  record Window(double meanPassNanos, double compilerShare) {
    boolean settledAfter(Window earlier) {
      double ratio = meanPassNanos / earlier.meanPassNanos;
      return Math.max(ratio, 1 / ratio) <= 1 + TOLERANCE && compilerShare <= COMPILER_SHARE;
    }
  }

  static void run(Request request, Callable<Long> pass, Outcome outcome) throws Exception {
    LongStream.Builder times = LongStream.builder();
    if (request.warmupMs() == 0) {
      for (long made = 0; made < request.warmupPasses(); made++) {
        times.add(pass.call());
      }
    } else {
      Meter.warmUp();
      outcome.put(
          "settled",
          new Warmup(request, System::nanoTime, new JitCompiler()::nanos)
              .untilSettled(pass, times));
    }
    outcome.warmedUp(times.build().toArray());
  }

  /**
   * {@code pass} runs one pass and returns its time. Returns false if the maximum warm-up time ran
   * out before the times settled.
   */
  boolean untilSettled(Callable<Long> pass, LongStream.Builder times) throws Exception {
    long leastNanos = request.warmupMs() * 1_000_000;
    long windowNanos = leastNanos / WINDOWS;
    long start = clock.getAsLong();
    long count = 0;
    Window earlier = new Window(Double.POSITIVE_INFINITY, 1);
    long compilerBefore = compilerNanos.getAsLong();
    while (true) {
      long opened = clock.getAsLong() - start;
      LongSummaryStatistics inWindow = new LongSummaryStatistics();
      long elapsed;
      do {
        long nanos = pass.call();
        times.add(nanos);
        inWindow.accept(nanos);
        elapsed = clock.getAsLong() - start;
      } while (elapsed / windowNanos == opened / windowNanos);
      count += inWindow.getCount();

      long compilerAfter = compilerNanos.getAsLong();
      double compilerShare = (double) (compilerAfter - compilerBefore) / (elapsed - opened);
      Window latest = new Window(inWindow.getAverage(), compilerShare);
      boolean settled = latest.settledAfter(earlier);
      // It takes two windows to settle, however long the first pass was.
      boolean enough =
          elapsed >= leastNanos
              && count >= request.warmupPasses()
              && Double.isFinite(earlier.meanPassNanos);
      if (enough && (settled || elapsed >= request.warmupMaxMs() * 1_000_000)) {
        return settled;
      }
      earlier = latest;
      compilerBefore = compilerAfter;
    }
  }
}
