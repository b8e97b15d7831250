package lib.harness;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** The usual way to measure: warm up, then time whole passes. */
final class Timing {
  /** The size of a warm-up pass before a single timed one. Larger, and warm-up takes longer. */
  private static final int WARMUP_SIZE = 1000;

  private Timing() {}

  static void measure(Passes passes, Outcome outcome) throws Exception {
    // The first reading loads classes, which would set the compiler going after warm-up.
    Usage.now();
    Optional<Slices> slices = Slices.offered();
    Warmup.run(passes, outcome);
    passes.job.forgetWarmup();
    LongStream.Builder times = LongStream.builder();
    Usage before = outcome.startTiming();
    long gcMsWhileWaiting = 0;
    if (slices.isPresent()) {
      gcMsWhileWaiting = takeTurns(slices.get(), passes, times);
    } else {
      timeFor(passes.job.request.measureMs() * 1_000_000, passes, times);
    }
    Usage used = Usage.now().minus(before).minus(new Usage(0, 0, 0, 0, gcMsWhileWaiting));
    outcome.timed(passes.answer(), times.build().toArray(), used);
  }

  /**
   * Returns the collector's time between turns. A pause is timed by the clock, so one in which the
   * process was stopped holds the rivals' turns.
   */
  private static long takeTurns(Slices slices, Passes passes, LongStream.Builder times)
      throws Exception {
    try (slices) {
      long gcMsWhileWaiting = 0;
      while (true) {
        long gcMsBefore = Usage.gcMsSoFar();
        OptionalLong slice = slices.next();
        gcMsWhileWaiting += Usage.gcMsSoFar() - gcMsBefore;
        if (slice.isEmpty()) {
          return gcMsWhileWaiting;
        }
        timeFor(slice.getAsLong(), passes, times);
      }
    }
  }

  private static void timeFor(long nanos, Passes passes, LongStream.Builder times)
      throws Exception {
    long end = System.nanoTime() + nanos;
    do {
      times.add(passes.time());
    } while (System.nanoTime() - end < 0);
  }

  static void measureOnce(Passes passes, Outcome outcome) throws Exception {
    Usage.now();
    passes.limitSize(WARMUP_SIZE);
    Warmup.run(passes, outcome);
    outcome.warmedUpAt(passes.job.sizeInForce);
    passes.limitSize(Long.MAX_VALUE);
    passes.job.forgetWarmup();
    timeOne(passes, outcome);
  }

  /** One pass that is traced, and whose time therefore means nothing. */
  static void verify(Passes passes, Outcome outcome) throws Exception {
    timeOne(passes, outcome);
    outcome.put("trace", passes.job.trace.get());
  }

  static void timeOne(Passes passes, Outcome outcome) throws Exception {
    Usage before = outcome.startTiming();
    long[] times = {passes.time()};
    outcome.timed(passes.answer(), times, Usage.now().minus(before));
  }
}
