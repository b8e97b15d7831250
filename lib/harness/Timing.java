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
    Optional<TurnPipes> pipes = TurnPipes.offered();
    Warmup.run(passes, outcome);
    LongStream.Builder times = LongStream.builder();
    outcome.startTiming(passes);
    if (pipes.isPresent()) {
      takeTurns(pipes.get(), passes, times);
    } else {
      timeFor(passes.job.request.measureMs() * 1_000_000, passes, times);
    }
    outcome.timed(passes, times.build().toArray());
  }

  private static void takeTurns(TurnPipes pipes, Passes passes, LongStream.Builder times)
      throws Exception {
    try (pipes) {
      for (OptionalLong turn = pipes.next(); turn.isPresent(); turn = pipes.next()) {
        timeFor(turn.getAsLong(), passes, times);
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
    passes.limitSize(WARMUP_SIZE);
    Warmup.run(passes, outcome);
    outcome.warmedUpAt(passes.job.sizeInForce);
    passes.limitSize(Long.MAX_VALUE);
    timeOne(passes, outcome);
  }

  /** One pass that is traced, and whose time therefore means nothing. */
  static void verify(Passes passes, Outcome outcome) throws Exception {
    timeOne(passes, outcome);
    outcome.put("trace", passes.job.trace.get());
  }

  static void timeOne(Passes passes, Outcome outcome) throws Exception {
    outcome.startTiming(passes);
    outcome.timed(passes, passes.time());
  }
}
