package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.results.Cause;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Wait;
import lib.stats.Comparison;
import lib.stats.Load;
import org.apache.commons.lang3.StringUtils;

/**
 * What accounts for one side of a pair being worse: a cause that its family states and the results
 * bear out, or else a measured difference.
 */
record Why(CellRuns worse, CellRuns better) {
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

  private static Why in(Pair pair) {
    return pair.is(Comparison.Verdict.SLOWER)
        ? new Why(pair.cell(), pair.base())
        : new Why(pair.base(), pair.cell());
  }

  static Optional<Cause> declared(Pair pair) {
    Why sides = in(pair);
    CaseResults ofCase = pair.ofCase();
    return ofCase.wording().causes().stream()
        .filter(cause -> pair.differs() && ofCase.isAsDefined() && sides.bearOut(cause, ofCase))
        .findFirst();
  }

  private boolean bearOut(Cause cause, CaseResults ofCase) {
    Optional<Metric> evidence = ofCase.metric(cause.evidence());
    return cause.ahead().contains(better.cell().impl())
        && cause.behind().contains(worse.cell().impl())
        && evidence.filter(it -> cause.isShownBy(better.median(it), worse.median(it))).isPresent();
  }

  /** The {@link #declared} cause, with the figures that bear it out. */
  static String evidence(Pair pair) {
    Cause cause = declared(pair).orElseThrow();
    Metric metric = pair.ofCase().metric(cause.evidence()).orElseThrow();
    String figures =
        Stream.of(pair.cell(), pair.base())
            .map(side -> Figures.of(side, metric).marked() + " for " + side.contender().title())
            .collect(joining(", "));
    Why sides = in(pair);
    String text =
        cause
            .text()
            .replaceFirst(
                "^\\{ahead}", Matcher.quoteReplacement(sides.better.contender().heading()))
            .replace("{ahead}", sides.better.contender().title());
    String where = " in " + pair.name() + ": ";
    return text + " " + StringUtils.capitalize(metric.title()) + where + figures + ".";
  }

  /**
   * Such as {@code Why: in spsc, a had 4.70 context switches an operation, against 0.004 for b.}
   */
  static Optional<String> ofChange(Pair pair) {
    return measured(pair, pair.cell().contender().label(), pair.baseLabel());
  }

  static Optional<String> measured(Pair pair) {
    return measured(pair, pair.cell().contender().title(), pair.base().contender().title());
  }

  private static Optional<String> measured(Pair pair, String cell, String base) {
    boolean isSpeed = Metrics.isSpeed(pair.figure());
    boolean slower = pair.is(Comparison.Verdict.SLOWER);
    double times = Math.max(pair.shift().ratio(), 1 / pair.shift().ratio());
    boolean isTimed = pair.differs() && (isSpeed || pair.figure().equals(Metrics.P99));
    String start = "Why: in " + pair.name() + ", " + (slower ? cell : base) + " ";
    Optional<String> cause = isTimed ? in(pair).cause(isSpeed, times) : Optional.empty();
    return cause.map(words -> start + words + " for " + (slower ? base : cell) + ".");
  }

  /** The more telling come first: a program that allocates or switches more also uses more CPU. */
  private Optional<String> cause(boolean isSpeed, double times) {
    // No share of a latency can be worked out, so there a cause must be much of the CPU time.
    double share = LEAST_SHARE * (isSpeed ? 1 - 1 / times : 1);
    double nanos =
        share
            * (isSpeed
                ? 1e9 / worse.median(Metrics.RATE) * Math.max(1, worse.median(Metrics.CORES_USED))
                : worse.median(Metrics.CPU_PER_OP));
    String each = worse.cell().params().containsKey(Load.TARGET) ? " a request" : " an operation";
    boolean idles =
        isSpeed
            && better.median(Metrics.CORES_USED)
                > Math.max(Math.sqrt(times), OTHER_CORES) * worse.median(Metrics.CORES_USED);
    return Stream.of(
            waiting(Wait.Kind.PINNED, "carriers pinned"),
            more(Metrics.ALLOC_PER_OP, 1.5, nanos / NANOS_A_BYTE, "allocated %s" + each),
            more(
                Metrics.GC_SHARE,
                2,
                Math.max(isSpeed ? share : 0, LEAST_IN_COLLECTIONS),
                "spent %s of the time in collections"),
            waiting(Wait.Kind.LOCK, "threads waiting for a lock"),
            more(
                Metrics.SWITCHES_PER_OP,
                2,
                nanos / NANOS_A_SWITCH,
                "had %s context switches" + each),
            // More CPU time explains a latency, but only restates a lower rate.
            more(Metrics.CPU_PER_OP, 2, 0, "used %s of CPU" + each).filter(_ -> !isSpeed),
            Optional.of(both(Metrics.CORES_USED, "kept %s cores busy")).filter(_ -> idles))
        .flatMap(Optional::stream)
        .findFirst();
  }

  private Optional<String> waiting(Wait.Kind kind, String what) {
    double fewer = better.waitOf(kind).map(Wait::threads).orElse(Double.NaN);
    return worse
        .waitOf(kind)
        .filter(wait -> wait.threads() >= Math.max(2 * fewer, fewer + LEAST_WAITING))
        .map(
            wait ->
                "had %s %s on average%s, against %s"
                    .formatted(
                        Units.rounded(wait.threads()),
                        what,
                        wait.frame().isEmpty() ? "" : ", at " + wait.frame(),
                        fewer < 0.005 ? "none" : Units.rounded(fewer)));
  }

  /** Present if the worse side has so many times as much, and so much more. */
  private Optional<String> more(Metric metric, double times, double more, String words) {
    double own = worse.median(metric);
    double others = better.median(metric);
    return own > times * others && own - others >= more
        ? Optional.of(both(metric, words))
        : Optional.empty();
  }

  private String both(Metric metric, String words) {
    return words.formatted(Units.of(metric, worse.median(metric)))
        + ", against "
        + Units.of(metric, better.median(metric));
  }
}
