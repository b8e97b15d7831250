package lib.harness;

import java.util.stream.LongStream;

/** The usual way to measure: warm up, then time whole passes. */
final class Timing {
  /** The size of a warm-up pass before a single timed one. Larger, and warm-up takes longer. */
  private static final int WARMUP_SIZE = 1000;

  private Timing() {}

  static void measure(Passes passes, Outcome outcome) throws Exception {
    // The first reading loads classes, which would set the compiler going after warm-up.
    Usage.now();
    Warmup.run(passes, outcome);
    passes.job.forgetWarmup();
    LongStream.Builder times = LongStream.builder();
    Usage before = outcome.startTiming();
    long end = System.nanoTime() + passes.job.request.measureMs() * 1_000_000;
    do {
      times.add(passes.time());
    } while (System.nanoTime() - end < 0);
    Usage used = Usage.now().minus(before);
    outcome.timed(passes.answer(), times.build().toArray(), used);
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
