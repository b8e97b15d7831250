package lib.harness;

import java.util.stream.LongStream;

/** The usual way to measure: warm up, then time whole passes. */
final class Timing {
  private Timing() {}

  static void measure(Passes passes, Outcome outcome) throws Exception {
    // The first reading loads classes, which would set the compiler going after warm-up.
    Usage.now();
    Warmup.run(passes, outcome);
    passes.job.latencies.reset();
    LongStream.Builder times = LongStream.builder();
    Usage before = Usage.now();
    long end = System.nanoTime() + passes.job.request.measureMs() * 1_000_000;
    do {
      times.add(passes.time());
    } while (System.nanoTime() - end < 0);
    Usage used = Usage.now().minus(before);
    outcome.timed(passes.answer(), times.build().toArray(), used);
  }

  /** One pass that is traced, and whose time therefore means nothing. */
  static void verify(Passes passes, Outcome outcome) throws Exception {
    Usage before = Usage.now();
    long[] times = {passes.time()};
    outcome.timed(passes.answer(), times, Usage.now().minus(before));
    outcome.put("trace", passes.job.trace.get());
  }
}
