import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import lib.family.Case;
import lib.family.OpenLoop;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.BadInput;
import lib.results.Metric;

/**
 * A request handler under an open-loop load, for n milliseconds. Each request computes, calls its
 * downstreams at once through a pool of slots, and joins them, all under a deadline.
 *
 * <p>ceil(n * rate / 1000) requests arrive. The gaps are exponential, from repeated steps of
 * splitmix64 on the seed, and stretched to fill the time. The generator is an OS thread outside the
 * scheduler, which never waits for a request.
 *
 * <p>Request i is shed if "limit" others are in flight. Otherwise a task allocates "allocate" bytes
 * and drops them, keeps "hold" bytes to its end, both in pieces of 256, and computes mix(i, steps).
 * It does none of that once its deadline has passed. Programs are told "steps" in place of "cpu":
 * the runner times a step once for the whole result set.
 *
 * <p>Each call takes a slot, first come first served, and holds it for "wait". With "wait-p99", the
 * k-th call to get a slot, from 0, holds it for wait * e^(sigma * z), rounded to a microsecond.
 * Here sigma = ln(wait-p99 / wait) / 2.32635 and z = sqrt(-2 ln u(2k)) * cos(2 pi u(2k + 1)), where
 * u(j) is 1 plus the top 53 bits of mix(seed * 2^40 + j, 1), over 2^53.
 *
 * <p>If all calls return within the deadline, the request is completed. If not, it has timed out,
 * and its calls are cancelled. However it ends, it is counted and i is summed. Its latency runs
 * from when it was due, and is at least the deadline if it failed. There is one timed pass. A JVM
 * warms up on the same model made light, at 6,000 requests a second, even in a smoke run.
 *
 * <p>slots_held_pct is the share of the pass for which slots were held. slots_busy_pct is the same,
 * but at most the sum of the waits: the rest is late timers and wake-ups. handlers_busy_pct is that
 * of a pool's request threads. backlog_growth_pct is the last quarter's mean latency less the
 * second's, less twice its standard error, as a share of half of n. It is about how far the load
 * exceeds the capacity.
 */
public class Definition extends OpenLoop {
  private static final String FIXED = "fixed";

  /** The 99th percentile of the standard normal distribution. */
  private static final double Z_99 = 2.3263478740408408;

  @Override
  public List<Case> cases() {
    return List.of(
        caseOf("service", "requests arrive for n ms; each computes, then calls its downstreams"));
  }

  @Override
  public List<Parameter> parameters() {
    Stream<Parameter> own =
        Stream.of(
            Parameter.time("cpu", Duration.ofNanos(200_000), Duration.ZERO, Duration.ofSeconds(1)),
            Parameter.time("wait", Duration.ofMillis(50), MILLISECOND, MINUTE),
            new Parameter(
                "wait-p99",
                FIXED,
                MILLISECOND.toNanos(),
                MINUTE.toNanos(),
                List.of(FIXED),
                false,
                true),
            Parameter.count("fanout", 3, 0, 1000),
            // A pool that fills before the CPUs or the handlers do stops all models at one rate.
            Parameter.count("pool", 2000, 1, 1_000_000),
            Parameter.count("allocate", 0, 0, 100_000_000).optional(),
            Parameter.count("hold", 0, 0, 100_000_000).optional());
    return Stream.concat(super.parameters().stream(), own).toList();
  }

  /** Every program does the same steps for the time given. */
  @Override
  public Map<String, String> programParams(Map<String, String> params, DoubleSupplier stepNanos) {
    Work work = new Work(1, params);
    if (spread(work) < 0) {
      throw new BadInput("--param wait-p99 cannot be less than wait, which is the median");
    }
    Map<String, String> sent = super.programParams(params, stepNanos);
    sent.remove("cpu");
    sent.put("steps", Long.toString(Math.round(work.nanos("cpu") / stepNanos.getAsDouble())));
    return sent;
  }

  @Override
  public Map<String, Double> ceilings(Work work, int threads, boolean osThreads) {
    double meanWait = work.nanos("wait") * Math.exp(Math.pow(spread(work), 2) / 2);
    Map<String, Double> ceilings = new HashMap<>();
    ceilings.put("CPU", threads * 1e9 / work.nanos("cpu"));
    ceilings.put("downstream slots", work.count("pool") * 1e9 / (work.count("fanout") * meanWait));
    if (osThreads) {
      // The longest of several calls takes at least as long as one.
      double held = work.nanos("cpu") + Math.min(1, work.count("fanout")) * meanWait;
      ceilings.put("threads", work.count("handlers") * 1e9 / held);
    }
    ceilings.values().removeIf(rate -> rate.isInfinite());
    return ceilings;
  }

  @Override
  public List<Metric> metrics() {
    Stream<Metric> own =
        Stream.of(
            Metric.neutral("slots_busy_pct", "slots busy", Metric.PERCENT),
            Metric.neutral("slots_held_pct", "slots held", Metric.PERCENT),
            Metric.neutral("mean_wait_ns", "mean downstream wait", Metric.NANOSECONDS));
    return Stream.concat(super.metrics().stream(), own).toList();
  }

  @Override
  public long liveTasks(Work work) {
    return super.liveTasks(work) * (1 + work.count("fanout"));
  }

  @Override
  public long liveThreads(Work work) {
    return work.count("handlers") + work.count("pool");
  }

  /** No request outlives its deadline by much. */
  @Override
  public double dataBytes(Work work) {
    double inFlight =
        Math.min(
            (double) super.liveTasks(work),
            1 + work.count("rate") * (work.nanos("deadline") / 1e9));
    return inFlight * work.count("hold") + work.count("allocate");
  }

  /** The standard deviation of the logarithm of a wait. */
  private static double spread(Work work) {
    return work.params().getOrDefault("wait-p99", FIXED).equals(FIXED)
        ? 0
        : Math.log((double) work.nanos("wait-p99") / work.nanos("wait")) / Z_99;
  }
}
