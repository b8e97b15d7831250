package lib.results;

import static lib.results.Metric.BYTES;
import static lib.results.Metric.COUNT;
import static lib.results.Metric.NANOSECONDS;
import static lib.results.Metric.PER_SECOND;
import static lib.results.Metric.SHARE;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import lib.jmh.driver.ScoreUnit;
import org.jspecify.annotations.Nullable;

/** The metrics that the harness measures for any family, and how a run gives each. */
public final class Metrics {
  public static final String KIBIBYTES = "KiB";
  public static final String MILLISECONDS = "ms";

  private static final String SCORE = "score of a JMH benchmark";
  private static final Map<Metric, ToDoubleFunction<Run>> READERS = new LinkedHashMap<>();

  public static final Metric RATE =
      add(Metric.higherIsBetter("ops_median", "ops/s", PER_SECOND), Figure.RATE::in);
  public static final Metric BYTES_PER_TASK =
      cost("bytes_per_task", "resident/task", BYTES, Figure.BYTES_PER_TASK::in);
  public static final Metric HEAP_BYTES_PER_TASK =
      cost("heap_bytes_per_task", "live heap/task", BYTES, Figure.HEAP_BYTES_PER_TASK::in);
  public static final Metric OUTCOME =
      cost("gravity of the outcome", "outcome", COUNT, Figure.OUTCOME::in);
  public static final Metric P50 =
      cost("lat_p50_ns_median", "p50", NANOSECONDS, run -> latency(run, Latency::latP50Ns));
  public static final Metric P99 =
      cost("lat_p99_ns_median", "p99", NANOSECONDS, Figure.LATENCY::in);
  public static final Metric P999 =
      cost("lat_p999_ns_median", "p99.9", NANOSECONDS, run -> latency(run, Latency::latP999Ns));
  public static final Metric CPU_S =
      cost("cpu_s_median", "CPU/pass", "s", run -> cpuSeconds(run) * run.passesInSize());
  public static final Metric CPU_PER_OP =
      cost(
          "CPU time of an operation",
          "CPU/op",
          NANOSECONDS,
          run -> cpuSeconds(run) * 1e9 / read(run, Reading::ops));
  public static final Metric CORES_USED =
      cost("cores_used", "cores used", COUNT, run -> cpuSeconds(run) * 1e9 / number(run.wallNs()));
  public static final Metric SWITCHES_PER_OP =
      cost(
          "context_switches_per_op",
          "context switches/op",
          COUNT,
          run -> read(run, Reading::contextSwitches) / read(run, Reading::ops));
  public static final Metric ALLOC_PER_OP =
      cost(
          "alloc_bytes_per_op",
          "alloc/op",
          BYTES,
          run -> read(run, Reading::allocBytes) / read(run, Reading::ops));
  public static final Metric GC_MS =
      cost(
          "gc_ms_median",
          "GC/pass",
          MILLISECONDS,
          run -> read(run, Reading::gcMs) * run.passesInSize());
  public static final Metric GC_SHARE =
      cost(
          "share of time in collections",
          "time in GC",
          SHARE,
          run -> read(run, Reading::gcMs) * 1e6 / number(run.wallNs()));
  public static final Metric PEAK_RSS =
      cost("peak_rss_kb_median", "peak RSS", KIBIBYTES, run -> read(run, Reading::peakRssKb));
  public static final Metric HEAP_USED =
      cost("heap_used_kb_median", "heap in use", KIBIBYTES, run -> read(run, Reading::heapUsedKb));
  public static final Metric COLD =
      cost("time of the first pass", "cold pass", NANOSECONDS, Metrics::firstPass);
  public static final Metric WALL =
      cost(
          "time of a pass",
          "warm pass",
          NANOSECONDS,
          run -> number(run.wallNs()) * run.passesInSize());

  /** A rate over the same one on the fewest CPUs. No single run gives it. */
  public static final Metric SPEEDUP =
      add(Metric.higherIsBetter("speed-up from the fewest CPUs", "speed-up", "×"), _ -> Double.NaN);

  private static final Map<Figure, Metric> OF_FIGURES =
      Map.of(
          Figure.RATE,
          RATE,
          Figure.BYTES_PER_TASK,
          BYTES_PER_TASK,
          Figure.HEAP_BYTES_PER_TASK,
          HEAP_BYTES_PER_TASK,
          Figure.LATENCY,
          P99,
          Figure.OUTCOME,
          OUTCOME);

  private Metrics() {}

  public static Set<Metric> all() {
    return Collections.unmodifiableSet(READERS.keySet());
  }

  /** The one that a figure names, unless that is a family's own. */
  public static Optional<Metric> of(Figure figure) {
    return Optional.ofNullable(OF_FIGURES.get(figure));
  }

  /** A JMH benchmark's score, which {@link Score#of} reads. */
  public static Metric of(ScoreUnit unit) {
    return new Metric(
        SCORE,
        unit.text(),
        unit.text(),
        unit.isThroughput() ? Better.HIGHER : Better.LOWER,
        false,
        null);
  }

  public static boolean isScore(Metric metric) {
    return metric.name().equals(SCORE);
  }

  /** Whether it is a rate, or a time that follows from one. */
  public static boolean isSpeed(Metric metric) {
    return metric.equals(RATE) || isScore(metric);
  }

  /** The value of one of these, or of a family's own, in a run that is ok. NaN if it has none. */
  public static double valueIn(Run run, Metric metric) {
    ToDoubleFunction<Run> reader = READERS.get(metric);
    return reader == null ? number(run.metrics().get(metric.name())) : reader.applyAsDouble(run);
  }

  private static Metric cost(String name, String title, String unit, ToDoubleFunction<Run> reader) {
    return add(Metric.lowerIsBetter(name, title, unit), reader);
  }

  private static Metric add(Metric metric, ToDoubleFunction<Run> reader) {
    READERS.put(metric, reader);
    return metric;
  }

  private static double cpuSeconds(Run run) {
    return read(run, Reading::cpuUserS) + read(run, Reading::cpuSysS);
  }

  private static double firstPass(Run run) {
    Reading reading = Objects.requireNonNull(run.reading());
    long[] warmup = reading.warmupNs();
    long[] passes = warmup != null && warmup.length > 0 ? warmup : reading.passNs();
    return passes == null || passes.length == 0 || run.warmedUpSmaller()
        ? Double.NaN
        : (double) passes[0];
  }

  private static double read(Run run, Function<Reading, @Nullable Number> field) {
    return number(field.apply(Objects.requireNonNull(run.reading())));
  }

  private static double latency(Run run, Function<Latency, @Nullable Long> field) {
    return run.latency() == null ? Double.NaN : number(field.apply(run.latency()));
  }

  private static double number(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }
}
