package lib.family;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Wording;

/**
 * A family in which requests arrive for n milliseconds, whether or not earlier ones are done. Its
 * cases get a sizing table, and {@code rate=auto} searches for their highest rate.
 */
public abstract class OpenLoop implements Family {
  protected static final Duration MINUTE = Duration.ofMinutes(1);
  protected static final Duration MILLISECOND = Duration.ofMillis(1);

  /** The highest {@code rate}. */
  public static final long MOST_RATE = 1_000_000;

  protected OpenLoop() {}

  /**
   * The rates that a model cannot exceed, by what limits it. A search starts from the lowest.
   *
   * @param osThreads whether the model has a pool of {@code handlers} threads
   */
  public Map<String, Double> ceilings(Work work, int threads, boolean osThreads) {
    return Map.of();
  }

  protected static Case caseOf(String name, String description) {
    return new Case(name, description, Group.WAITING, new Case.Sizes(2000, 3000))
        .judgedBy(Figure.LATENCY)
        .onAllCpusOnly()
        .worded(Wording.titled("{rate} requests a second").ofKind("A service under load"));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        new Parameter("rate", "1000", 1, MOST_RATE, List.of("auto"), true),
        Parameter.count("handlers", 200, 1, 1_000_000),
        Parameter.time("slo", Duration.ofMillis(100), MILLISECOND, MINUTE),
        Parameter.time("deadline", Duration.ofSeconds(1), MILLISECOND, MINUTE),
        Parameter.count("limit", 10_000, 1, 10_000_000),
        Parameter.count("seed", 1, 0, Integer.MAX_VALUE));
  }

  /** The target is the report's alone. */
  @Override
  public Map<String, String> programParams(Map<String, String> params, DoubleSupplier stepNanos) {
    Map<String, String> sent = new TreeMap<>(params);
    sent.remove("slo");
    return sent;
  }

  @Override
  public List<Metric> metrics() {
    return List.of(
        Metric.neutral("most_alive", "most alive", Metric.COUNT),
        Metric.lowerIsBetter("lag_p99_ns", "generator lag p99", Metric.NANOSECONDS),
        Metric.higherIsBetter("completed", "completed", Metric.COUNT),
        Metric.higherIsBetter("completed_per_s", "completed/s", Metric.PER_SECOND),
        Metric.lowerIsBetter("timed_out", "timed out", Metric.COUNT),
        Metric.lowerIsBetter("shed", "shed", Metric.COUNT),
        Metric.lowerIsBetter("failed_pct", "failed", Metric.PERCENT)
            .cautionAbove(1, "overloaded, so latencies are lower bounds"),
        Metric.lowerIsBetter("mean_latency_ns", "mean latency", Metric.NANOSECONDS),
        Metric.lowerIsBetter("backlog_growth_pct", "backlog growth", Metric.PERCENT)
            .cautionAbove(1, "the backlog grew, so a longer run would have longer latencies"),
        Metric.neutral("handlers_busy_pct", "handlers busy", Metric.PERCENT));
  }

  @Override
  public Map<String, Double> derived(Result result) {
    double completed = result.metric("completed");
    return Map.of(
        "completed_per_s", completed * 1e9 / result.passNanos(),
        "failed_pct", 100 * (result.ops() - completed) / result.ops());
  }

  /** A program need not count the endings, but those that it counts must add up. */
  @Override
  public Optional<String> faultIn(Result result) {
    return Stream.of("completed", "timed_out", "shed")
        .filter(result.metrics()::containsKey)
        .map(ending -> Math.round(result.metric(ending)))
        .reduce(Long::sum)
        .filter(ended -> ended != result.ops())
        .map(ended -> "completed + timed_out + shed was " + ended + ", expected " + result.ops());
  }

  @Override
  public Duration slice() {
    return Duration.ZERO;
  }

  /** Each request that is offered ends once: completed, timed out or shed. */
  @Override
  public Expected expected(Work work) {
    return new Expected(offered(work), Expected.triangle(offered(work)));
  }

  @Override
  public long largestSize() {
    return Duration.ofHours(1).toMillis();
  }

  @Override
  public long scheduledMillis(Work work) {
    return work.size();
  }

  @Override
  public long liveTasks(Work work) {
    return Math.min(offered(work), work.count("limit"));
  }

  @Override
  public long liveThreads(Work work) {
    return work.count("handlers");
  }

  @Override
  public boolean aboutFootprint() {
    return true;
  }

  @Override
  public boolean byNameOnly() {
    return true;
  }

  /** Loading classes alone would cost a cold JVM its 99th percentile at every rate. */
  @Override
  public int leastWarmupPasses() {
    return 2;
  }

  /** On a schedule, code runs far less often than in a loop, and is compiled that much later. */
  @Override
  public int warmupPatience() {
    return 2;
  }

  private static long offered(Work work) {
    return Math.ceilDiv(work.size() * work.count("rate"), 1000);
  }
}
