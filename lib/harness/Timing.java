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
    Warmup.run(passes.job.request, passes::time, outcome);
    LongStream.Builder times = LongStream.builder();
    outcome.startTiming(passes);
    inTurns(pipes, passes.job.request, nanos -> timeFor(nanos, passes, times));
    outcome.timed(passes.answer(), passes.meter, times.build().toArray());
  }

  interface Turn {
    void last(long nanos) throws Exception;
  }

  /** Without pipes, all the measuring time is one turn. */
  static void inTurns(Optional<TurnPipes> offered, Request request, Turn turn) throws Exception {
    if (offered.isEmpty()) {
      turn.last(request.measureMs() * 1_000_000);
      return;
    }
    try (TurnPipes pipes = offered.get()) {
      for (OptionalLong next = pipes.next(); next.isPresent(); next = pipes.next()) {
        turn.last(next.getAsLong());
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
    Warmup.run(passes.job.request, passes::time, outcome);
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
    long nanos = passes.time();
    outcome.timed(passes.answer(), passes.meter, nanos);
  }
}
