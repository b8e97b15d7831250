package lib.report.write.page;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Measure;
import lib.report.model.Ranking;
import lib.report.model.Units;
import lib.results.Metric;

/**
 * One way to place a cell's runs on a chart.
 *
 * @param label its name on the chart's picker
 */
record ValueAxis(String label, String title, Measure measure, Scale scale) {
  private static final ValueAxis CPU =
      plain("CPU", "CPU time for each operation", CommonMeasure.CPU_NS_PER_OP);

  /** What is drawn of the measure. */
  enum Scale {
    ITSELF,
    TIME_OF_ONE,
    OVER_FEWEST_THREADS,
    OVER_BASELINE,
    OVER_BEST
  }

  /** The axes that suit a case: its figure first, and one for each number of its family. */
  static List<ValueAxis> suiting(CaseResults ofCase) {
    List<ValueAxis> axes = new ArrayList<>(ofFigure(ofCase));
    ofCase.familyMeasures().stream()
        .filter(own -> !own.equals(ofCase.figure()))
        .forEach(own -> axes.add(plain(own)));
    return axes;
  }

  /** The axes for a sweep of the rate. Percentiles diverge under load, so each gets a chart. */
  static List<ValueAxis> underLoad() {
    return List.of(
        plain(CommonMeasure.P50_NS),
        plain(CommonMeasure.P99_NS),
        plain(CommonMeasure.P999_NS),
        CPU);
  }

  private static List<ValueAxis> ofFigure(CaseResults ofCase) {
    Measure figure = ofCase.figure();
    if (figure == CommonMeasure.BYTES_PER_TASK) {
      return List.of(
          plain("resident", "resident bytes for each task", figure),
          plain("live heap", "live heap for each task", CommonMeasure.HEAP_BYTES_PER_TASK));
    }
    if (figure != CommonMeasure.RATE) {
      return List.of(plain(figure), CPU);
    }
    boolean hasBaseline =
        ofCase.cells().stream().anyMatch(cell -> cell.implementation().isBaseline());
    return List.of(
        plain("rate", "operations a second", figure),
        new ValueAxis("time", "time for each operation", figure, Scale.TIME_OF_ONE),
        hasBaseline
            ? new ValueAxis("speed-up", "speed-up over sequential", figure, Scale.OVER_BASELINE)
            : new ValueAxis(
                "speed-up",
                "speed-up over its own fewest threads",
                figure,
                Scale.OVER_FEWEST_THREADS),
        new ValueAxis("ratio", "ratio to best", figure, Scale.OVER_BEST),
        CPU);
  }

  private static ValueAxis plain(Measure measure) {
    return plain(measure.title(), measure.title(), measure);
  }

  private static ValueAxis plain(String label, String title, Measure measure) {
    return new ValueAxis(label, title, measure, Scale.ITSELF);
  }

  /** What follows each number on the axis. Times are drawn in seconds, for Plotly's prefixes. */
  String unit() {
    if (scale != Scale.ITSELF) {
      return scale == Scale.TIME_OF_ONE ? "s" : "×";
    }
    String declared = measure.declaration().unit();
    return switch (declared) {
      case Metric.NANOSECONDS -> "s";
      case Metric.SHARE -> "%";
      case Metric.COUNT, Metric.BYTES, Metric.PER_SECOND, Metric.PERCENT -> declared;
      default -> " " + declared;
    };
  }

  /** Turns a run's measure into its place on the axis, or into NaN if it has none. */
  DoubleUnaryOperator scale(CaseResults ofCase, Ranking ranking, CellRuns cell) {
    double median = cell.median(measure);
    if (!cell.isShownBy(measure)) {
      return value -> Double.NaN;
    }
    double factor =
        switch (scale) {
          case ITSELF, TIME_OF_ONE -> unitsOnAxis();
          case OVER_FEWEST_THREADS -> ofCase.speedupOverFewestThreads(cell) / median;
          case OVER_BASELINE -> ofCase.speedupOverBaseline(cell) / median;
          case OVER_BEST -> ranking.ratioToBest(cell) / median;
        };
    return value -> scale == Scale.TIME_OF_ONE ? 1 / value : value * factor;
  }

  /** Formats a position like the tables, but omits a custom unit, which jsplot would not escape. */
  String number(double placed) {
    return switch (scale) {
      case ITSELF ->
          unit().startsWith(" ") ? Units.count(placed) : measure.format(placed / unitsOnAxis());
      case TIME_OF_ONE -> Units.time(placed * 1e9);
      default -> Units.times(placed);
    };
  }

  private double unitsOnAxis() {
    return switch (measure.declaration().unit()) {
      case Metric.NANOSECONDS -> 1e-9;
      case Metric.SHARE -> 100;
      default -> 1;
    };
  }
}
