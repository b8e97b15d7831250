import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Result;
import lib.family.Work;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metric;

/**
 * A request handler under an open-loop load, for n milliseconds. Each request computes, calls its
 * downstreams at once through a pool of slots, and joins them, all under a deadline.
 */
public class Definition implements Family {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final Duration MILLISECOND = Duration.ofMillis(1);

  @Override
  public List<Case> cases() {
    String description = "requests arrive for n ms; each computes, then calls its downstreams";
    return List.of(
        new Case("service", description, Group.WAITING, new Sizes(2000, 3000))
            .judgedBy(Figure.LATENCY)
            .onAllCpusOnly());
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.count("rate", 1000, 1, 1_000_000),
        Parameter.time("cpu", Duration.ofNanos(200_000), Duration.ZERO, Duration.ofSeconds(1)),
        Parameter.time("wait", Duration.ofMillis(20), MILLISECOND, MINUTE),
        Parameter.count("fanout", 3, 0, 1000),
        Parameter.count("pool", 200, 1, 1_000_000),
        Parameter.count("handlers", 200, 1, 1_000_000),
        Parameter.time("slo", Duration.ofMillis(100), MILLISECOND, MINUTE),
        Parameter.time("deadline", Duration.ofSeconds(1), MILLISECOND, MINUTE),
        Parameter.count("limit", 10_000, 1, 10_000_000),
        Parameter.count("seed", 1, 0, Integer.MAX_VALUE));
  }

  /** Every program does the same steps for the time given. The target is the report's alone. */
  @Override
  public Map<String, String> told(Map<String, String> params, DoubleSupplier stepNanos) {
    long steps = Math.round(new Work(1, params).nanos("cpu") / stepNanos.getAsDouble());
    Map<String, String> told = new TreeMap<>(params);
    told.keySet().removeAll(List.of("cpu", "slo"));
    told.put("steps", Long.toString(steps));
    return told;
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
        Metric.neutral("slots_busy_pct", "slots busy", Metric.PERCENT),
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

  /** Each request that is offered ends once: completed, timed out or shed. */
  @Override
  public Duration slice() {
    return Duration.ZERO;
  }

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
    return Math.min(offered(work), work.count("limit")) * (1 + work.count("fanout"));
  }

  @Override
  public long liveThreads(Work work) {
    return work.count("handlers") + work.count("pool");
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

  private static long offered(Work work) {
    return Math.ceilDiv(work.size() * work.count("rate"), 1000);
  }
}
