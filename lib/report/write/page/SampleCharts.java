package lib.report.write.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.Sweep;
import lib.report.write.page.Chart.Shape;
import lib.report.write.page.Plots.Point;
import lib.report.write.page.Plots.Role;
import lib.results.Status;
import lib.stats.Load;
import lib.stats.Sample;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.traces.Trace;

/** Charts of medians with their intervals and single runs, along threads or a parameter. */
final class SampleCharts {
  /** Implementations are offset over this share of a tick's width, so that marks do not overlap. */
  private static final double SPREAD = 0.3;

  private final ReportModel model;
  private final String along;
  private final List<Stop> stops;
  private final List<Implementation> implementations;

  /** A tick of the chart, with a ranking of each result set that has one there. */
  private record Stop(String tick, CaseResults ofCase, List<Ranking> rankings) {
    Stop on(int host) {
      return new Stop(tick, ofCase, rankings.stream().filter(one -> one.host() == host).toList());
    }
  }

  private SampleCharts(ReportModel model, String along, List<Stop> stops) {
    this.model = model;
    this.along = along;
    this.stops = stops;
    this.implementations =
        stops.stream()
            .flatMap(stop -> stop.rankings().stream())
            .flatMap(ranking -> ranking.cells().stream())
            .filter(cell -> cell.is(Status.OK))
            .map(CellRuns::implementation)
            .distinct()
            .sorted(Implementation.ORDER)
            .toList();
  }

  static List<Chart> alongThreads(ReportModel model, CaseResults ofCase) {
    List<Stop> stops = new ArrayList<>();
    for (int threads : model.threadCounts()) {
      List<Ranking> rankings =
          ofCase.rankings().stream().filter(c -> c.threads() == threads).toList();
      stops.add(new Stop(Integer.toString(threads), ofCase, rankings));
    }
    List<Chart> charts = new ArrayList<>();
    byHost(stops)
        .forEach(
            (where, its) -> {
              String title =
                  its.size() > 1
                      ? "Against threads"
                      : "On " + Ranking.threadsOf(its.getFirst().rankings());
              new SampleCharts(model, "threads", its)
                  .chart(title + where, List.of(), ValueAxis.suiting(ofCase))
                  .ifPresent(charts::add);
            });
    return charts;
  }

  /**
   * Splits the stops by host, keyed by a suffix for the chart's title. A line across hosts would
   * look like scaling.
   */
  private static Map<String, List<Stop>> byHost(List<Stop> stops) {
    List<Ranking> all = stops.stream().flatMap(stop -> stop.rankings().stream()).toList();
    boolean named = all.stream().anyMatch(ranking -> ranking.set().results().shards().hosts() > 1);
    Map<String, List<Stop>> byHost = new LinkedHashMap<>();
    for (int host : all.stream().map(Ranking::host).distinct().toList()) {
      byHost.put(
          named ? ", host " + host : "",
          stops.stream()
              .map(stop -> stop.on(host))
              .filter(stop -> !stop.rankings().isEmpty())
              .toList());
    }
    return byHost;
  }

  static List<Chart> along(ReportModel model, Sweep sweep) {
    List<Chart> charts = new ArrayList<>();
    for (var shown : model.byChoice(sweep.cases().getFirst()).entrySet()) {
      List<Ranking> first = shown.getKey();
      List<Stop> stops =
          sweep.cases().stream()
              .map(ofCase -> new Stop(sweep.tick(ofCase), ofCase, ofCase.alike(first)))
              .toList();
      for (var host : byHost(stops).entrySet()) {
        String threads = Ranking.threadsOf(first) + host.getKey();
        var ofHost = new SampleCharts(model, "", host.getValue());
        charts.addAll(ofHost.charts(sweep, threads, shown.getValue()));
      }
    }
    return charts;
  }

  private List<Chart> charts(Sweep sweep, String threads, List<Integer> choices) {
    CaseResults first = sweep.cases().getFirst();
    List<Chart> charts = new ArrayList<>();
    if (sweep.param().equals(Load.RATE) && first.figure() == CommonMeasure.P99_NS) {
      for (ValueAxis axis : ValueAxis.underLoad()) {
        String title = axis.label() + " against offered load, " + threads;
        chart(title, choices, List.of(axis)).ifPresent(charts::add);
      }
    } else {
      String title = "Along " + sweep.param() + ", " + threads;
      chart(title, choices, ValueAxis.suiting(first)).ifPresent(charts::add);
    }
    return charts;
  }

  private Optional<Chart> chart(String title, List<Integer> choices, List<ValueAxis> axes) {
    List<Chart.Display> displays = new ArrayList<>();
    for (ValueAxis axis : axes) {
      List<Trace> traces = new ArrayList<>();
      implementations.forEach(implementation -> traces.addAll(traces(implementation, axis)));
      if (!traces.isEmpty()) {
        displays.add(new Chart.Display(axis.label(), axis.title(), axis.unit(), figure(traces)));
      }
    }
    List<String> ticks = stops.stream().map(Stop::tick).toList();
    Chart chart = new Chart(title, inRows() ? Shape.ROWS : Shape.LINES, choices, ticks, displays);
    return displays.isEmpty() ? Optional.empty() : Optional.of(chart);
  }

  /** With one tick there are no lines to draw, and rows are easier to read. */
  private boolean inRows() {
    return stops.size() == 1;
  }

  private String figure(List<Trace> traces) {
    Axis values = Plots.axis("");
    return inRows()
        ? Plots.figure(values, Plots.axis(""), traces)
        : Plots.figure(Plots.axis(along), values, traces);
  }

  private List<Trace> traces(Implementation implementation, ValueAxis axis) {
    double offset =
        SPREAD * ((implementations.indexOf(implementation) + 0.5) / implementations.size() - 0.5);
    List<Point> medians = new ArrayList<>();
    List<Point> runs = new ArrayList<>();
    for (int tick = 0; tick < stops.size(); tick++) {
      Stop stop = stops.get(tick);
      for (Ranking ranking : stop.rankings()) {
        CellRuns cell =
            ranking.cellOf(implementation).filter(found -> found.is(Status.OK)).orElse(null);
        if (cell == null) {
          continue;
        }
        DoubleUnaryOperator scale = axis.scale(stop.ofCase(), ranking, cell);
        Sample sample = cell.sample(axis.measure());
        double median = scale.applyAsDouble(sample.median());
        if (Double.isFinite(median)) {
          medians.add(new Point(tick + offset, median, axis.number(median)));
          runs.addAll(runs(tick + offset, sample, scale));
        }
      }
    }
    if (medians.isEmpty()) {
      return List.of();
    }
    return List.of(
        trace(implementation, Role.RUNS, runs), trace(implementation, Role.MEDIANS, medians));
  }

  /** A point for each run. Those within the 95% interval are joined by a line, which draws it. */
  private static List<Point> runs(double x, Sample sample, DoubleUnaryOperator scale) {
    List<Point> points = new ArrayList<>();
    for (double value : sample.values().toArray()) {
      points.add(new Point(x, scale.applyAsDouble(value), ""));
      boolean joinsNext = value >= sample.low() && value < sample.high();
      if (!joinsNext) {
        points.add(Point.GAP);
      }
    }
    return points;
  }

  private Trace trace(Implementation implementation, Role role, List<Point> points) {
    List<Point> placed = inRows() ? points.stream().map(Point::transposed).toList() : points;
    return Plots.trace(model, implementation, role, placed);
  }
}
