package lib.report.write.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Ranking;
import lib.report.model.Units;
import lib.report.write.page.Plot.Point;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Reading;
import lib.results.Run;
import lib.results.Status;
import org.jspecify.annotations.Nullable;

/** Charts with a curve for each cell: latency percentiles, and warm-up. */
record CurveCharts(Anchors anchors) {
  /** A point of a warm-up curve averages a number of passes: this share of its pass number. */
  private static final double BUCKET = 0.2;

  List<Chart> of(List<Ranking> rankings) {
    List<CellRuns> cells =
        rankings.stream()
            .flatMap(one -> one.cells().stream())
            .filter(cell -> cell.is(Status.OK))
            .toList();
    String where = ", on " + Ranking.cpusOf(rankings);
    return Stream.of(
            Chart.of("Pooled latency of all runs" + where, "", List.of(latency(cells))),
            Chart.of(
                "Warm-up of the median run" + where,
                "A ring marks where timing starts.",
                List.of(warmup(cells))))
        .flatMap(Optional::stream)
        .toList();
  }

  private Plot latency(List<CellRuns> cells) {
    var plot =
        new Plot(
            Metric.neutral("latency", "latency", Metric.NANOSECONDS),
            () -> Plot.labelled("percentile", List.of("0", "90", "99", "99.9", "99.99")));
    for (CellRuns cell : cells) {
      // On the axis, p90 is at 1, p99 at 2, and so on.
      plot.line(
          anchors.series(cell.contender()),
          cell.latencies().stream()
              .map(one -> plot.point(-Math.log10(1 - one.percent() / 100), one.nanoseconds()))
              .toList(),
          6);
    }
    return plot;
  }

  private Plot warmup(List<CellRuns> cells) {
    var passes = new DoubleSummaryStatistics();
    var plot =
        new Plot(
            Metric.neutral("time", "time of a pass", Metric.NANOSECONDS),
            () -> Plot.logAxis("pass", 1, passes.getMax(), Plot::count));
    for (CellRuns cell : cells) {
      List<Run> runs =
          cell.samples().stream()
              .filter(run -> !Double.isNaN(Metrics.valueIn(run, Metrics.COLD)))
              .sorted(Comparator.comparingDouble(run -> Metrics.valueIn(run, Metrics.WALL)))
              .toList();
      if (runs.isEmpty()) {
        continue;
      }
      Run run = runs.get(runs.size() / 2);
      Reading reading = Objects.requireNonNull(run.reading());
      double before = Objects.requireNonNullElse(run.warmupPasses(), length(reading.warmupNs()));
      List<Point> timed = curve(reading.passNs(), run.passes(), before);
      List<Point> whole = new ArrayList<>(curve(reading.warmupNs(), run.warmupPasses(), 0));
      whole.addAll(timed);
      if (whole.size() > 1) {
        passes.accept(whole.getLast().x());
        plot.line(anchors.series(cell.contender()), whole, 6);
        plot.rings(anchors.series(cell.contender()), timed.stream().limit(1).toList());
      }
    }
    return plot;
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
      points.add(new Point(pass, mean, Units.time(mean)));
      from = to;
    }
    return points;
  }

  private static int length(long @Nullable [] series) {
    return series == null ? 0 : series.length;
  }
}
