package lib.harness;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import lib.harness.Instrument.Phase;
import lib.harness.Instrument.Stretch;

/** Measures with an {@link Instrument}. All its timed stretches together are the run's one pass. */
final class Stretches {
  /** As long as a usual turn, so that warm-up runs the code in the way that it is then timed. */
  private static final OptionalLong WARMUP_NANOS = OptionalLong.of(20_000_000);

  private static final long SHORTEST_NANOS = 1_000_000;

  /** Warm-up compares whole numbers, and an operation may take under a nanosecond. */
  private static final double OPS_COMPARED = 1e6;

  private final Instrument tool;
  private final Passes passes;
  private final Outcome outcome;
  private final List<Stretch> warmups = new ArrayList<>();
  private final Map<String, Double> ratesTimesNanos = new TreeMap<>();
  private long ops;
  private double nanos;

  private Stretches(Instrument tool, Passes passes, Outcome outcome) {
    this.tool = tool;
    this.passes = passes;
    this.outcome = outcome;
  }

  static void measure(Instrument.Maker maker, Passes passes, Outcome outcome) throws Exception {
    Instrument tool = maker.make(passes.job);
    passes.refuseUnreadSettings();
    Stretches run = new Stretches(tool, passes, outcome);
    // A run with no measuring time only shows that the work runs.
    Request request = passes.job.request;
    Optional<OwnStretches> own = tool.ownStretches().filter(any -> request.measureMs() > 0);
    if (own.isPresent()) {
      run.follow(own.get().within(request.warmupMaxMs(), request.measureMs()));
    } else {
      run.takeTurns();
    }
    run.report(own.isPresent());
  }

  private void follow(OwnStretches schedule) throws Exception {
    while (warmups.size() < schedule.warmups()) {
      warmups.add(tool.run(Phase.WARMUP, OptionalLong.empty()));
    }
    outcome.startTiming(passes);
    for (int left = schedule.timed(); left > 0; left--) {
      time(left == 1 ? Phase.LAST : Phase.TIMED, OptionalLong.empty());
    }
  }

  private void takeTurns() throws Exception {
    Request request = passes.job.request;
    Optional<TurnPipes> pipes = TurnPipes.offered();
    if (request.warmupMs() > 0) {
      // The first stretch sets the work up, which must not use up the time for warming it.
      warmUp();
    }
    Warmup.run(request, this::warmUp, outcome);
    outcome.startTiming(passes);
    Timing.inTurns(
        pipes, request, turn -> time(Phase.TIMED, OptionalLong.of(Math.max(SHORTEST_NANOS, turn))));
    tool.run(Phase.LAST, OptionalLong.of(SHORTEST_NANOS));
  }

  private long warmUp() throws Exception {
    warmups.add(tool.run(Phase.WARMUP, WARMUP_NANOS));
    return nanosFor(OPS_COMPARED, warmups.getLast());
  }

  private void time(Phase phase, OptionalLong length) throws Exception {
    passes.meter.start();
    Stretch stretch = tool.run(phase, length);
    passes.meter.stop();
    ops += stretch.ops();
    nanos += stretch.nanos();
    stretch
        .rates()
        .forEach((name, rate) -> ratesTimesNanos.merge(name, rate * stretch.nanos(), Double::sum));
  }

  private void report(boolean byOwnSchedule) throws Exception {
    // CPU time is scaled to the clock, and the tool's leaves out its own work between operations.
    passes.meter.clockNanos = Math.round(nanos);
    outcome.timed(new Answer(ops, 0), passes.meter, Math.round(nanos));
    outcome.omit("checksum");
    ratesTimesNanos.forEach((name, sum) -> passes.job.metric(name, sum / nanos));
    outcome.warmedUp(
        warmups.stream().mapToLong(stretch -> nanosFor((double) ops, stretch)).toArray());
    outcome.warmedUpAt(0);
    if (byOwnSchedule && warmups.isEmpty()) {
      // It is meant to be timed cold, and so is not to be marked for that.
      outcome.omit("warmup_ns");
    }
  }

  private static long nanosFor(double ops, Stretch stretch) {
    return Math.round(ops * stretch.nanos() / (double) stretch.ops());
  }
}
