package lib.report;

import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** One way to look at a cell's runs on a chart. */
enum Lens {
  RATE("rate", "operations a second", "", Metric.RATE),
  TIME("time", "time for each operation", "s", Metric.RATE),
  SPEEDUP("speed-up", "speed-up over its own fewest threads", "×", Metric.RATE),
  OVER_SEQUENTIAL("speed-up", "speed-up over sequential", "×", Metric.RATE),
  RATIO("ratio", "ratio to best", "×", Metric.RATE),
  CPU("CPU", "CPU time for each operation", "s", Metric.CPU_NS_PER_OP),
  RESIDENT("resident", "resident bytes for each task", "B", Metric.BYTES_PER_TASK),
  HEAP("live heap", "live heap for each task", "B", Metric.HEAP_BYTES_PER_TASK),
  P50("p50", "median latency", "s", Metric.P50_NS),
  P99("p99", "99th percentile of latency", "s", Metric.P99_NS),
  P999("p99.9", "99.9th percentile of latency", "s", Metric.P999_NS);

  final String label;
  final String axis;
  final String unit;
  final Metric metric;

  Lens(String label, String axis, String unit, Metric metric) {
    this.label = label;
    this.axis = axis;
    this.unit = unit;
    this.metric = metric;
  }

  /** The lenses that suit a topic, the one for its figure first. */
  static List<Lens> suiting(Topic topic) {
    boolean hasBaseline = topic.cells().stream().anyMatch(cell -> cell.contender().isBaseline());
    return switch (topic.figure()) {
      case BYTES_PER_TASK -> List.of(RESIDENT, HEAP);
      case P99_NS -> List.of(P99, CPU);
      default -> List.of(RATE, TIME, hasBaseline ? OVER_SEQUENTIAL : SPEEDUP, RATIO, CPU);
    };
  }

  /** Turns a run's metric into its place on the axis, or into NaN if it has none. */
  DoubleUnaryOperator scale(Topic topic, Contest contest, Measured cell) {
    double median = cell.sample(metric).median();
    double factor =
        switch (this) {
          case RATE, TIME, HEAP -> 1;
          case SPEEDUP -> topic.speedupOverFewestThreads(cell) / median;
          case OVER_SEQUENTIAL -> topic.speedupOverBaseline(cell) / median;
          case RATIO -> contest.ratioToBest(cell) / median;
          case CPU, P50, P99, P999 -> 1e-9;
          case RESIDENT -> contest.hasOnlyHeapFigure(cell) ? Double.NaN : 1;
        };
    return value -> this == TIME ? 1 / value : value * factor;
  }

  String format(double scaled) {
    return switch (unit) {
      case "s" -> Units.time(scaled * 1e9);
      case "×" -> Units.times(scaled);
      case "B" -> Units.bytes(scaled);
      default -> Units.count(scaled) + "/s";
    };
  }
}
