package lib.report.model;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import lib.results.Figure;
import lib.results.Hazard;
import lib.results.Latency;
import lib.results.Metric;
import lib.results.Reading;
import lib.results.Run;
import org.jspecify.annotations.Nullable;

/** What the harness measures for any family. */
public enum CommonMeasure implements Measure {
  RATE("ops/s", Metric.PER_SECOND),
  WALL_NS("warm pass", Metric.NANOSECONDS),
  COLD_NS("cold pass", Metric.NANOSECONDS),
  CPU_S("CPU/pass", Metric.NANOSECONDS),
  CPU_NS_PER_OP("CPU/op", Metric.NANOSECONDS),
  CORES_USED("cores used", Metric.COUNT),
  SWITCHES_PER_OP("switches/op", Metric.COUNT),
  ALLOC_PER_OP("alloc/op", Metric.BYTES),
  GC_MS("GC/pass", Metric.NANOSECONDS),
  PEAK_RSS_KB("peak RSS", Metric.BYTES),
  HEAP_USED_KB("heap in use", Metric.BYTES),
  BYTES_PER_TASK("resident/task", Metric.BYTES),
  HEAP_BYTES_PER_TASK("live heap/task", Metric.BYTES),
  P50_NS("p50", Metric.NANOSECONDS),
  P99_NS("p99", Metric.NANOSECONDS),
  P999_NS("p99.9", Metric.NANOSECONDS),
  OUTCOME("outcome", Metric.COUNT);

  private static final Latency NO_LATENCY = new Latency(null, null, null, null);

  private static final Map<Figure, CommonMeasure> FIGURES =
      Map.of(
          Figure.RATE,
          RATE,
          Figure.BYTES_PER_TASK,
          BYTES_PER_TASK,
          Figure.HEAP_BYTES_PER_TASK,
          HEAP_BYTES_PER_TASK,
          Figure.LATENCY,
          P99_NS,
          Figure.OUTCOME,
          OUTCOME);

  private final String title;
  private final String unit;

  CommonMeasure(String title, String unit) {
    this.title = title;
    this.unit = unit;
  }

  static Optional<Measure> of(Figure figure) {
    return Optional.ofNullable(FIGURES.get(figure));
  }

  /** The figure that this measure shows, if it is one that a case can be judged by. */
  Optional<Figure> figure() {
    return FIGURES.keySet().stream().filter(figure -> FIGURES.get(figure) == this).findAny();
  }

  @Override
  public Metric declaration() {
    return this == RATE
        ? Metric.higherIsBetter(name(), title, unit)
        : Metric.lowerIsBetter(name(), title, unit);
  }

  @Override
  public double of(Run run) {
    Reading reading = Objects.requireNonNull(run.reading());
    Latency latency = Objects.requireNonNullElse(run.latency(), NO_LATENCY);
    double ops = number(reading.ops());
    double wallNs = number(run.wallNs());
    double cpuS = number(reading.cpuUserS()) + number(reading.cpuSysS());
    return switch (this) {
      case RATE -> Figure.RATE.in(run);
      case WALL_NS -> wallNs * run.passesInSize();
      case COLD_NS -> run.warmedUpSmaller() ? Double.NaN : firstPass(reading);
      case CPU_S -> cpuS * run.passesInSize();
      case CPU_NS_PER_OP -> cpuS * 1e9 / ops;
      case CORES_USED -> cpuS * 1e9 / wallNs;
      case SWITCHES_PER_OP -> number(reading.contextSwitches()) / ops;
      case ALLOC_PER_OP -> number(reading.allocBytes()) / ops;
      case GC_MS -> number(reading.gcMs()) * run.passesInSize();
      case PEAK_RSS_KB -> number(reading.peakRssKb());
      case HEAP_USED_KB -> number(reading.heapUsedKb());
      case BYTES_PER_TASK -> Figure.BYTES_PER_TASK.in(run);
      case HEAP_BYTES_PER_TASK -> Figure.HEAP_BYTES_PER_TASK.in(run);
      case OUTCOME -> Figure.OUTCOME.in(run);
      case P50_NS -> number(latency.latP50Ns());
      case P99_NS -> Figure.LATENCY.in(run);
      case P999_NS -> number(latency.latP999Ns());
    };
  }

  @Override
  public double inUnit(double value) {
    return switch (this) {
      case CPU_S -> value * 1e9;
      case GC_MS -> value * 1e6;
      case PEAK_RSS_KB, HEAP_USED_KB -> value * 1024;
      case ALLOC_PER_OP -> Math.rint(value * 100) / 100;
      default -> value;
    };
  }

  @Override
  public String format(double value) {
    return switch (this) {
      case RATE -> Units.count(value);
      case OUTCOME -> value >= 0 && value <= 2 ? Hazard.OUTCOMES.get((int) Math.ceil(value)) : "";
      case CORES_USED, SWITCHES_PER_OP -> Units.plain(value);
      default -> Measure.super.format(value);
    };
  }

  private static double firstPass(Reading reading) {
    long[] warmup = reading.warmupNs();
    long[] passes = warmup != null && warmup.length > 0 ? warmup : reading.passNs();
    return passes != null && passes.length > 0 ? (double) passes[0] : Double.NaN;
  }

  private static double number(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }
}
