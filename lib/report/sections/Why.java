package lib.report.sections;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.results.Run;
import lib.results.Wait;
import lib.stats.Comparison;
import lib.stats.Load;
import lib.stats.Sample;

/**
 * Names the measured difference that best accounts for one side of a pair being worse. The more
 * telling ones come first: a program that allocates or switches more also uses more CPU.
 */
public record Why(CellRuns worse, CellRuns better) {
  // Rough costs. They only decide whether a difference is large enough to name, and are not shown.
  private static final double NANOS_A_BYTE = 0.2;
  private static final double NANOS_A_SWITCH = 2000;

  /** The share of the lost time that a cause must be able to account for. */
  private static final double LEAST_SHARE = 0.25;

  /** How many more threads must be waiting, as a mean. */
  private static final double LEAST_WAITING = 0.2;

  private static final double LEAST_IN_COLLECTIONS = 0.03;

  /** Cores used vary by a tenth between equal runs. */
  private static final double OTHER_CORES = 1.25;

  /** Such as {@code Why: in spsc, a has 4.7 context switches an operation, against 0.004 for b.} */
  public static Optional<String> of(Pair pair) {
    boolean timed = pair.figure().isSpeed() || pair.figure() == CommonMeasure.P99_NS;
    if (!pair.differs() || !timed) {
      return Optional.empty();
    }
    boolean slower = pair.is(Comparison.Verdict.SLOWER);
    Why why = slower ? new Why(pair.cell(), pair.base()) : new Why(pair.base(), pair.cell());
    String cell = pair.cell().implementation().label();
    double times = Math.max(pair.shift().ratio(), 1 / pair.shift().ratio());
    return why.cause(pair.figure().isSpeed() ? Optional.of(times) : Optional.empty())
        .map(
            cause ->
                "Why: in %s, %s %s for %s."
                    .formatted(
                        pair.ofCase().name(),
                        slower ? cell : pair.baseLabel(),
                        cause,
                        slower ? pair.baseLabel() : cell));
  }

  /** {@code times} is by how much the rates differ, if that is what the pair is judged by. */
  private Optional<String> cause(Optional<Double> times) {
    // No share of a latency can be worked out, so there a cause must be much of the CPU time.
    double lostShare = times.map(ratio -> 1 - 1 / ratio).orElse(1.0);
    double nanos =
        times.isPresent()
            ? 1e9
                / worse.median(CommonMeasure.RATE)
                * Math.max(1, worse.median(CommonMeasure.CORES_USED))
            : worse.median(CommonMeasure.CPU_NS_PER_OP);
    double leastNanos = LEAST_SHARE * lostShare * nanos;
    return Stream.of(
            waiting(Wait.Kind.PINNED, "carriers pinned"),
            allocation(leastNanos),
            collections(times.isPresent() ? LEAST_SHARE * lostShare : 0),
            waiting(Wait.Kind.LOCK, "threads waiting for a lock"),
            switches(leastNanos),
            cpu(times))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<String> waiting(Wait.Kind kind, String what) {
    Optional<Wait> others = better.waitOf(kind);
    double fewer = others.map(Wait::threads).orElse(0.0);
    return worse
        .waitOf(kind)
        .filter(wait -> wait.threads() >= Math.max(2 * fewer, fewer + LEAST_WAITING))
        .filter(_ -> others.isPresent())
        .map(
            wait ->
                "has %s %s on average%s, against %s"
                    .formatted(
                        Units.rounded(wait.threads()),
                        what,
                        wait.frame().isEmpty() ? "" : ", at " + wait.frame(),
                        fewer < 0.005 ? "none" : Units.rounded(fewer)));
  }

  private Optional<String> allocation(double leastNanos) {
    CommonMeasure bytes = CommonMeasure.ALLOC_PER_OP;
    return Optional.of(
            "allocates %s %s, against %s"
                .formatted(
                    bytes.format(worse.median(bytes)), each(), bytes.format(better.median(bytes))))
        .filter(_ -> exceeds(bytes::of, 1.5, leastNanos / NANOS_A_BYTE));
  }

  private Optional<String> collections(double leastShare) {
    ToDoubleFunction<Run> share =
        run -> 1e6 * CommonMeasure.GC_MS.of(run) / CommonMeasure.WALL_NS.of(run);
    return Optional.of(
            "spends %.0f%% of the time in collections, against %.0f%%"
                .formatted(100 * of(worse, share).median(), 100 * of(better, share).median()))
        .filter(_ -> exceeds(share, 2, Math.max(leastShare, LEAST_IN_COLLECTIONS)));
  }

  private Optional<String> switches(double leastNanos) {
    CommonMeasure count = CommonMeasure.SWITCHES_PER_OP;
    return Optional.of(
            "has %s context switches %s, against %s"
                .formatted(brief(worse.median(count)), each(), brief(better.median(count))))
        .filter(_ -> exceeds(count::of, 2, leastNanos / NANOS_A_SWITCH));
  }

  /** More CPU time for an operation explains a latency, but only restates a lower rate. */
  private Optional<String> cpu(Optional<Double> times) {
    CommonMeasure cost = CommonMeasure.CPU_NS_PER_OP;
    double cores = worse.median(CommonMeasure.CORES_USED);
    double others = better.median(CommonMeasure.CORES_USED);
    double half = times.map(Math::sqrt).orElse(2.0);
    if (times.isPresent() && exceeds(CommonMeasure.CORES_USED::of, OTHER_CORES, 0)) {
      return Optional.of("does less on %.1f cores, against %.1f".formatted(cores, others));
    } else if (times.isEmpty() && exceeds(cost::of, half, 0)) {
      return Optional.of(
          "uses %s of CPU %s, against %s"
              .formatted(
                  cost.format(worse.median(cost)), each(), cost.format(better.median(cost))));
    }
    boolean idles =
        times.isPresent()
            && new Why(/* worse= */ better, /* better= */ worse)
                .exceeds(CommonMeasure.CORES_USED::of, Math.max(half, OTHER_CORES), 0);
    return Optional.of("keeps %s cores busy, against %s".formatted(brief(cores), brief(others)))
        .filter(_ -> idles);
  }

  /** Whether the worse side has so many times as much, and so much more. False if it is unknown. */
  private boolean exceeds(ToDoubleFunction<Run> figure, double times, double more) {
    double own = of(worse, figure).median();
    double others = of(better, figure).median();
    return own > times * others && own - others >= more;
  }

  private static Sample of(CellRuns side, ToDoubleFunction<Run> figure) {
    return Sample.of(side.samples(), figure);
  }

  private String each() {
    return worse.cell().params().containsKey(Load.TARGET) ? "a request" : "an operation";
  }

  private static String brief(double value) {
    return value < 0.001 ? "under 0.001" : Units.rounded(value);
  }
}
