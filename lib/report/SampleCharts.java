package lib.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import lib.report.Chart.Shape;
import lib.report.Plots.Point;
import lib.report.Plots.Role;
import lib.results.Status;
import lib.stats.Sample;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.traces.Trace;

/** Charts of medians with their intervals and single runs, along threads or a parameter. */
final class SampleCharts {
  /** The share of the distance between ticks over which contenders are spread, to stay apart. */
  private static final double SPREAD = 0.3;

  private final Study study;
  private final String along;
  private final List<Stop> stops;
  private final List<Contender> contenders;

  /** A tick of the chart, with a contest of each result set that has one there. */
  private record Stop(String tick, Topic topic, List<Contest> contests) {}

  private SampleCharts(Study study, String along, List<Stop> stops) {
    this.study = study;
    this.along = along;
    this.stops = stops;
    this.contenders =
        stops.stream()
            .flatMap(stop -> stop.contests().stream())
            .flatMap(contest -> contest.cells().stream())
            .filter(cell -> cell.is(Status.OK))
            .map(Measured::contender)
            .distinct()
            .sorted(Contender.ORDER)
            .toList();
  }

  static Optional<Chart> alongThreads(Study study, Topic topic) {
    List<Stop> stops = new ArrayList<>();
    for (int threads : study.threadCounts()) {
      List<Contest> contests =
          topic.contests().stream().filter(c -> c.threads() == threads).toList();
      if (!contests.isEmpty()) {
        stops.add(new Stop(Integer.toString(threads), topic, contests));
      }
    }
    String title =
        stops.size() > 1
            ? "Against threads"
            : "On " + Units.counted(topic.contests().getFirst().threads(), "thread");
    return new SampleCharts(study, "threads", stops).chart(title, List.of(), Lens.suiting(topic));
  }

  static List<Chart> along(Study study, Sweep sweep) {
    List<Chart> charts = new ArrayList<>();
    study
        .byChoice(sweep.topics().getFirst())
        .forEach(
            (first, choices) -> {
              List<Stop> stops =
                  sweep.topics().stream()
                      .map(topic -> new Stop(sweep.tick(topic), topic, topic.alike(first)))
                      .toList();
              charts.addAll(
                  new SampleCharts(study, "", stops)
                      .charts(sweep, Contest.threadsOf(first), choices));
            });
    return charts;
  }

  /** Under a rising load the percentiles part ways, so each has a chart of its own. */
  private List<Chart> charts(Sweep sweep, String threads, List<Integer> choices) {
    Topic first = sweep.topics().getFirst();
    if (sweep.key().equals(Sizing.RATE) && first.figure() == Metric.P99_NS) {
      return Stream.of(Lens.P50, Lens.P99, Lens.P999, Lens.CPU)
          .flatMap(
              lens ->
                  chart(lens.label + " against offered load, " + threads, choices, List.of(lens))
                      .stream())
          .toList();
    }
    return chart("Along " + sweep.key() + ", " + threads, choices, Lens.suiting(first)).stream()
        .toList();
  }

  private Optional<Chart> chart(String title, List<Integer> choices, List<Lens> lenses) {
    List<Chart.View> views = new ArrayList<>();
    for (Lens lens : lenses) {
      List<Trace> traces = new ArrayList<>();
      contenders.forEach(contender -> traces.addAll(traces(contender, lens)));
      if (!traces.isEmpty()) {
        views.add(new Chart.View(lens.label, lens.unit, figure(lens, traces)));
      }
    }
    List<String> ticks = stops.stream().map(Stop::tick).toList();
    Chart chart = new Chart(title, inRows() ? Shape.ROWS : Shape.LINES, choices, ticks, views);
    return views.isEmpty() ? Optional.empty() : Optional.of(chart);
  }

  /** With one tick there are no lines to draw, and rows are easier to read. */
  private boolean inRows() {
    return stops.size() == 1;
  }

  private String figure(Lens lens, List<Trace> traces) {
    Axis values = Plots.axis(lens.axis);
    return inRows()
        ? Plots.figure(values, Plots.axis(""), traces)
        : Plots.figure(Plots.axis(along), values, traces);
  }

  private List<Trace> traces(Contender contender, Lens lens) {
    double offset = SPREAD * ((contenders.indexOf(contender) + 0.5) / contenders.size() - 0.5);
    List<Point> medians = new ArrayList<>();
    List<Point> runs = new ArrayList<>();
    for (int tick = 0; tick < stops.size(); tick++) {
      Stop stop = stops.get(tick);
      for (Contest contest : stop.contests()) {
        Measured cell = contest.cellOf(contender).filter(found -> found.is(Status.OK)).orElse(null);
        if (cell == null) {
          continue;
        }
        DoubleUnaryOperator scale = lens.scale(stop.topic(), contest, cell);
        Sample sample = cell.sample(lens.metric);
        double median = scale.applyAsDouble(sample.median());
        if (Double.isFinite(median)) {
          medians.add(new Point(tick + offset, median, lens.format(median)));
          runs.addAll(runs(tick + offset, sample, scale));
        }
      }
    }
    if (medians.isEmpty()) {
      return List.of();
    }
    return List.of(trace(contender, Role.RUNS, runs), trace(contender, Role.MEDIANS, medians));
  }

  /** The ends of an interval are runs, so joining the runs between them draws it. */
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

  private Trace trace(Contender contender, Role role, List<Point> points) {
    List<Point> placed = inRows() ? points.stream().map(Point::transposed).toList() : points;
    return Plots.trace(study, contender, role, placed);
  }
}
