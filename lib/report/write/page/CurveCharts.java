package lib.report.write.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.write.page.Chart.Shape;
import lib.report.write.page.Plots.Point;
import lib.report.write.page.Plots.Role;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Status;
import org.jspecify.annotations.Nullable;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.traces.Trace;

/** Charts with a curve for each cell: latency percentiles, and warm-up. */
final class CurveCharts {
  /** A point of a warm-up curve averages a number of passes: this share of its pass number. */
  private static final double BUCKET = 0.2;

  private CurveCharts() {}

  static List<Chart> of(ReportModel model, CaseResults ofCase) {
    List<Chart> charts = new ArrayList<>();
    model
        .byChoice(ofCase)
        .forEach(
            (rankings, choices) -> {
              List<CellRuns> cells =
                  rankings.stream()
                      .flatMap(ranking -> ranking.cells().stream())
                      .filter(cell -> cell.is(Status.OK))
                      .toList();
              latency(model, cells, Ranking.threadsOf(rankings), choices).ifPresent(charts::add);
              warmup(model, cells, Ranking.threadsOf(rankings), choices).ifPresent(charts::add);
            });
    return charts;
  }

  private static Optional<Chart> latency(
      ReportModel model, List<CellRuns> cells, String threads, List<Integer> choices) {
    List<Trace> traces = new ArrayList<>();
    for (CellRuns cell : cells) {
      List<Point> points = cell.latencies().stream().map(CurveCharts::point).toList();
      if (!points.isEmpty()) {
        traces.add(Plots.trace(model, cell.implementation(), Role.CURVE, points));
      }
    }
    if (traces.isEmpty()) {
      return Optional.empty();
    }
    String figure = Plots.figure(Plots.axis("percentile"), Plots.axis(""), traces);
    List<String> ticks = List.of("0", "90", "99", "99.9", "99.99");
    var display = new Chart.Display("latency", "pooled latency", "s", figure);
    return Optional.of(
        new Chart(
            "Pooled latency of all runs, " + threads,
            Shape.CURVES,
            choices,
            ticks,
            List.of(display)));
  }

  /** On the x axis, p90 is at 1, p99 at 2, p99.9 at 3, and so on. */
  private static Point point(CellRuns.Percentile percentile) {
    double nines = -Math.log10(1 - percentile.percent() / 100);
    String text = "pooled p" + percentile.percent() + " " + Units.time(percentile.nanoseconds());
    return new Point(nines, percentile.nanoseconds() / 1e9, text);
  }

  private static Optional<Chart> warmup(
      ReportModel model, List<CellRuns> cells, String threads, List<Integer> choices) {
    List<Trace> traces = new ArrayList<>();
    for (CellRuns cell : cells) {
      List<Run> runs = new ArrayList<>(cell.samples());
      runs.removeIf(run -> Double.isNaN(CommonMeasure.COLD_NS.of(run)));
      if (runs.isEmpty()) {
        continue;
      }
      runs.sort(Comparator.comparingDouble(CommonMeasure.WALL_NS::of));
      Run run = runs.get(runs.size() / 2);
      Reading reading = Objects.requireNonNull(run.reading());
      List<Point> warm = curve(reading.warmupNs(), run.warmupPasses(), 0);
      double before = Objects.requireNonNullElse(run.warmupPasses(), length(reading.warmupNs()));
      List<Point> timed = curve(reading.passNs(), run.passes(), before);
      List<Point> whole = new ArrayList<>(warm);
      whole.addAll(timed);
      if (whole.size() > 1) {
        traces.add(Plots.trace(model, cell.implementation(), Role.CURVE, whole));
        traces.add(
            Plots.trace(model, cell.implementation(), Role.MARK, timed.stream().limit(1).toList()));
      }
    }
    if (traces.isEmpty()) {
      return Optional.empty();
    }
    Axis passes =
        Axis.builder().title("pass (a mark where timing starts)").type(Axis.Type.LOG).build();
    var display =
        new Chart.Display(
            "warm-up", "time of a pass", "s", Plots.figure(passes, Plots.axis(""), traces));
    String title = "Warm-up of the median run, " + threads;
    return Optional.of(new Chart(title, Shape.CURVES, choices, List.of(), List.of(display)));
  }

  /**
   * Pass times against pass numbers, thinned more as the axis gets denser.
   *
   * @param passes the number of passes, which exceeds the series' length if that holds group means
   */
  private static List<Point> curve(
      long @Nullable [] series, @Nullable Integer passes, double before) {
    List<Point> points = new ArrayList<>();
    if (series == null) {
      return points;
    }
    double group = passes == null ? 1 : (double) passes / series.length;
    int from = 0;
    while (from < series.length) {
      double pass = before + 1 + from * group;
      int to = Math.min(series.length, from + 1 + (int) (BUCKET * pass / Math.max(1, group)));
      double mean = Arrays.stream(series, from, to).average().orElseThrow();
      points.add(new Point(pass, mean / 1e9, Units.time(mean)));
      from = to;
    }
    return points;
  }

  private static int length(long @Nullable [] series) {
    return series == null ? 0 : series.length;
  }
}
