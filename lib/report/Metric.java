package lib.report;

import java.util.Arrays;
import java.util.Objects;
import lib.results.Figure;
import lib.results.Latency;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Served;
import lib.stats.Better;
import org.jspecify.annotations.Nullable;

/** A number that each run gives. It is NaN for a run that did not record what it needs. */
enum Metric {
  RATE,
  WALL_NS,
  COLD_NS,
  CPU_S,
  CPU_NS_PER_OP,
  CORES_USED,
  SWITCHES_PER_OP,
  ALLOC_PER_OP,
  GC_MS,
  PEAK_RSS_KB,
  HEAP_USED_KB,
  BYTES_PER_TASK,
  HEAP_BYTES_PER_TASK,
  P50_NS,
  P99_NS,
  P999_NS,
  /** Of a run alone, the time of an operation: {@link Measured} divides it by the hand-offs. */
  HANDOFF_NS,
  MOST_ALIVE,
  LARGEST_SHARE,
  LAG_P99_NS,
  LATE,
  UNSENT,
  COMPLETED,
  TIMED_OUT,
  SHED,
  COMPLETED_RATE,
  FAILED_PCT,
  CPUS_BUSY_PCT,
  SLOTS_BUSY_PCT,
  HANDLERS_BUSY_PCT;

  private static final Served NOT_SERVED = new Served(null, null, null, null, null);
  private static final Latency NO_LATENCY = new Latency(null, null, null, null);

  static Metric judging(Figure figure) {
    return switch (figure) {
      case RATE -> RATE;
      case BYTES_PER_TASK -> BYTES_PER_TASK;
      case LATENCY -> P99_NS;
    };
  }

  /** The metric of a run whose status is ok. */
  double of(Run run) {
    Reading reading = Objects.requireNonNull(run.reading());
    Latency latency = Objects.requireNonNullElse(run.latency(), NO_LATENCY);
    Served served = Objects.requireNonNullElse(run.served(), NOT_SERVED);
    double ops = number(reading.ops());
    double wallNs = number(run.wallNs());
    double cpuS = number(reading.cpuUserS()) + number(reading.cpuSysS());
    return switch (this) {
      case RATE -> ops * 1e9 / wallNs;
      case WALL_NS -> wallNs;
      case COLD_NS -> firstPass(reading);
      case CPU_S -> cpuS;
      case CPU_NS_PER_OP -> cpuS * 1e9 / ops;
      case CORES_USED -> cpuS * 1e9 / wallNs;
      case SWITCHES_PER_OP -> number(reading.contextSwitches()) / ops;
      case ALLOC_PER_OP -> number(reading.allocBytes()) / ops;
      case GC_MS -> number(reading.gcMs());
      case PEAK_RSS_KB -> number(reading.peakRssKb());
      case HEAP_USED_KB -> number(reading.heapUsedKb());
      case BYTES_PER_TASK -> number(reading.bytesPerTask());
      case HEAP_BYTES_PER_TASK -> number(reading.heapBytesPerTask());
      case P50_NS -> number(latency.latP50Ns());
      case P99_NS -> number(latency.latP99Ns());
      case P999_NS -> number(latency.latP999Ns());
      case HANDOFF_NS -> wallNs / ops;
      case MOST_ALIVE -> number(reading.mostAlive());
      case LARGEST_SHARE -> largest(reading.workerShares());
      case LAG_P99_NS -> number(reading.lagP99Ns());
      case LATE -> number(reading.late());
      case UNSENT -> number(reading.unsent());
      case COMPLETED -> number(served.completed());
      case TIMED_OUT -> number(served.timedOut());
      case SHED -> number(served.shed());
      case COMPLETED_RATE -> number(served.completed()) * 1e9 / wallNs;
      case FAILED_PCT -> 100 * (ops - number(served.completed())) / ops;
      case CPUS_BUSY_PCT -> 100 * cpuS * 1e9 / wallNs / run.cell().threads();
      case SLOTS_BUSY_PCT -> number(served.slotsBusyPct());
      case HANDLERS_BUSY_PCT -> number(served.handlersBusyPct());
    };
  }

  Better better() {
    return this == RATE ? Better.HIGHER : Better.LOWER;
  }

  String format(double value) {
    return switch (this) {
      case RATE, COMPLETED_RATE -> Units.count(value);
      case FAILED_PCT, CPUS_BUSY_PCT, SLOTS_BUSY_PCT, HANDLERS_BUSY_PCT ->
          Double.isNaN(value) ? "" : Math.round(value) + "%";
      case WALL_NS, COLD_NS, CPU_NS_PER_OP, P50_NS, P99_NS, P999_NS -> Units.time(value);
      case HANDOFF_NS, LAG_P99_NS -> Units.time(value);
      case MOST_ALIVE, LATE, UNSENT, COMPLETED, TIMED_OUT, SHED ->
          Double.isNaN(value) ? "" : "" + Math.round(value);
      case LARGEST_SHARE -> Double.isNaN(value) ? "" : Units.plain(value * 100) + "%";
      case CPU_S -> Units.time(value * 1e9);
      case GC_MS -> Units.time(value * 1e6);
      case CORES_USED, SWITCHES_PER_OP -> Units.plain(value);
      case ALLOC_PER_OP -> Units.bytes(Math.rint(value * 100) / 100);
      case BYTES_PER_TASK, HEAP_BYTES_PER_TASK -> Units.bytes(value);
      case PEAK_RSS_KB, HEAP_USED_KB -> Units.bytes(value * 1024);
    };
  }

  String title() {
    return switch (this) {
      case RATE -> "ops/s";
      case WALL_NS -> "warm pass";
      case COLD_NS -> "cold pass";
      case CPU_S -> "CPU/pass";
      case CPU_NS_PER_OP -> "CPU/op";
      case CORES_USED -> "cores used";
      case SWITCHES_PER_OP -> "switches/op";
      case ALLOC_PER_OP -> "alloc/op";
      case GC_MS -> "GC/pass";
      case PEAK_RSS_KB -> "peak RSS";
      case HEAP_USED_KB -> "heap in use";
      case BYTES_PER_TASK -> "resident/task";
      case HEAP_BYTES_PER_TASK -> "live heap/task";
      case P50_NS -> "p50";
      case P99_NS -> "p99";
      case P999_NS -> "p99.9";
      case HANDOFF_NS -> "per hand-off";
      case MOST_ALIVE -> "most alive";
      case LARGEST_SHARE -> "top worker's share";
      case LAG_P99_NS -> "generator lag p99";
      case LATE -> "late";
      case UNSENT -> "unsent";
      case COMPLETED -> "completed";
      case TIMED_OUT -> "timed out";
      case SHED -> "shed";
      case COMPLETED_RATE -> "completed/s";
      case FAILED_PCT -> "failed";
      case CPUS_BUSY_PCT -> "CPUs";
      case SLOTS_BUSY_PCT -> "slots";
      case HANDLERS_BUSY_PCT -> "threads";
    };
  }

  private static double firstPass(Reading reading) {
    if (reading.bytesPerTask() != null || reading.lagP99Ns() != null) {
      // Such a run warms up at a smaller size, so its first pass did other work.
      return Double.NaN;
    }
    long[] warmup = reading.warmupNs();
    long[] passes = warmup != null && warmup.length > 0 ? warmup : reading.passNs();
    return passes != null && passes.length > 0 ? (double) passes[0] : Double.NaN;
  }

  private static double largest(double @Nullable [] values) {
    return values == null ? Double.NaN : Arrays.stream(values).max().orElse(Double.NaN);
  }

  private static double number(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }
}
