package lib.report.write.page;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.harness.Durations;
import lib.report.model.CaseKey;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Crossover;
import lib.report.model.Ranking;
import lib.report.model.Sized;
import lib.report.model.Sweep;
import lib.report.model.Units;
import lib.report.write.page.Plot.Point;
import lib.results.Metric;
import lib.results.Metrics;
import lib.stats.Sample;
import lib.stats.Shift;
import org.apache.commons.lang3.math.NumberUtils;

/** Charts of medians with their runs: along the CPUs, a parameter, or a service's load. */
record Charts(Anchors anchors) {
  private static final String MARKS =
      "A large mark is a median, the faint ones are its runs, and a bar is its 95% interval.";

  /** A place on the axis, with a ranking of each result set that has one there. */
  private record Stop(String tick, List<Ranking> rankings) {
    Stop on(int host) {
      return new Stop(tick, rankings.stream().filter(one -> one.host() == host).toList());
    }
  }

  List<Chart> alongCpus(CaseResults ofCase) {
    List<Stop> stops =
        ofCase.threadCounts().stream()
            .map(count -> new Stop(Units.counted(count, "CPU"), ofCase.at(count)))
            .toList();
    return byHost(
        its -> its.size() > 1 ? "By count of CPUs" : "On " + its.getFirst().tick, stops, ofCase);
  }

  List<Chart> along(Sweep sweep, List<Crossover> crossovers) {
    List<Chart> charts = new ArrayList<>();
    CaseResults first = sweep.cases().getFirst();
    for (int count : first.threadCounts().reversed()) {
      String where = ", on " + Units.counted(count, "CPU");
      List<Crossover> lines = new ArrayList<>(crossovers);
      lines.removeIf(
          it -> !it.sweep().equals(sweep) || it.sides().cell().cell().threads() != count);
      if (!lines.isEmpty()) {
        ratios(sweep, where, lines).ifPresent(charts::add);
      }
      List<Stop> stops =
          sweep.cases().stream()
              .map(
                  one ->
                      new Stop(one.key().params().getOrDefault(sweep.param(), ""), one.at(count)))
              .toList();
      charts.addAll(byHost(_ -> "Along " + sweep.param() + where, stops, first));
    }
    return charts;
  }

  /** A line across hosts would look like scaling, so each has a chart of its own. */
  private List<Chart> byHost(
      Function<List<Stop>, String> title, List<Stop> stops, CaseResults ofCase) {
    List<Ranking> all = stops.stream().flatMap(stop -> stop.rankings.stream()).toList();
    boolean named = all.stream().anyMatch(ranking -> ranking.set().results().shards().hosts() > 1);
    Metric cost =
        ofCase.figure().equals(Metrics.BYTES_PER_TASK)
            ? Metrics.HEAP_BYTES_PER_TASK
            : Metrics.CPU_PER_OP;
    List<Metric> metrics =
        Stream.concat(Stream.of(ofCase.figure(), cost), ofCase.familyMetrics().stream())
            .distinct()
            .toList();
    List<Chart> charts = new ArrayList<>();
    for (int host : all.stream().map(Ranking::host).distinct().toList()) {
      List<Stop> own =
          stops.stream()
              .map(stop -> stop.on(host))
              .filter(stop -> !stop.rankings.isEmpty())
              .toList();
      Chart.of(
              title.apply(own) + (named ? ", host " + host : ""),
              MARKS,
              metrics.stream().map(metric -> plot(own, metric)).toList())
          .ifPresent(charts::add);
    }
    return charts;
  }

  private Plot plot(List<Stop> stops, Metric metric) {
    var plot = new Plot(metric, () -> Plot.labelled("", stops.stream().map(Stop::tick).toList()));
    Map<Contender, Map<Integer, CellRuns>> lines = new TreeMap<>(Contender.ORDER);
    for (int at = 0; at < stops.size(); at++) {
      for (CellRuns cell :
          stops.get(at).rankings.stream()
              .flatMap(one -> one.cells().stream())
              .filter(one -> one.has(metric))
              .toList()) {
        lines.computeIfAbsent(cell.contender(), _ -> new TreeMap<>()).put(at, cell);
      }
    }
    // Each is a little to the side of the last, so that equal values do not hide each other.
    double step = (stops.size() == 1 ? 0.7 : 0.25) / lines.size();
    double offset = step * (1 - lines.size()) / 2;
    for (Map.Entry<Contender, Map<Integer, CellRuns>> line : lines.entrySet()) {
      List<Point> medians = new ArrayList<>();
      List<Point> runs = new ArrayList<>();
      for (Map.Entry<Integer, CellRuns> stop : line.getValue().entrySet()) {
        Sample sample = stop.getValue().sample(metric);
        medians.add(plot.point(stop.getKey() + offset, stop.getValue().median(metric)));
        for (double value : sample.values().toArray()) {
          runs.add(plot.point(stop.getKey() + offset, value));
          runs.addAll(
              value >= sample.low() && value < sample.high() ? List.of() : List.of(Point.BREAK));
        }
      }
      plot.spread(anchors.series(line.getKey()), runs);
      plot.line(anchors.series(line.getKey()), medians, 11);
      offset += step;
    }
    return plot;
  }

  private Optional<Chart> ratios(Sweep sweep, String where, List<Crossover> lines) {
    Map<CaseKey, String> ticks = new HashMap<>();
    lines.forEach(
        line -> line.steps().forEach(step -> ticks.put(step.pair().ofCase().key(), step.text())));
    List<CaseKey> keys =
        sweep.cases().stream().map(CaseResults::key).filter(ticks::containsKey).toList();
    var plot =
        new Plot(
            Metric.neutral("ratio", "ratio", "×"),
            () ->
                Plot.labelled(
                    "work", keys.stream().map(key -> ticks.getOrDefault(key, "")).toList()));
    for (Crossover line : lines) {
      List<Point> ratios = new ArrayList<>();
      List<Point> intervals = new ArrayList<>();
      for (Crossover.Step step : line.steps()) {
        double x = keys.indexOf(step.pair().ofCase().key()) + 0.05 * lines.indexOf(line);
        Shift shift = step.pair().shift();
        ratios.add(plot.point(x, shift.ratio()));
        intervals.addAll(
            List.of(plot.point(x, shift.low()), plot.point(x, shift.high()), Point.BREAK));
      }
      plot.spread(anchors.series(line.sides().cell().contender()), intervals);
      plot.line(anchors.series(line.sides().cell().contender()), ratios, 11);
    }
    plot.rule(1, -1, keys.size());
    String title = "Speed against " + lines.getFirst().sides().base().contender().title();
    String note = "The dotted line is equal speed, and a bar is a 95% interval.";
    return Chart.of(title + ", by the work" + where, note, List.of(plot));
  }

  /** The models of one service. */
  Optional<Chart> underLoad(List<Sized> models) {
    DoubleSummaryStatistics rates =
        models.stream()
            .flatMap(one -> one.rising().stream())
            .mapToDouble(Charts::rateOf)
            .summaryStatistics();
    double most = rates.getMax();
    double least = Math.min(rates.getMin(), Math.floor(0.9 * most));
    String target = models.getFirst().service().target();
    List<Plot> plots = new ArrayList<>();
    for (Metric metric : List.of(Metrics.P99, Metrics.P50, Metrics.P999, Metrics.CPU_PER_OP)) {
      var plot =
          new Plot(metric, () -> Plot.linearAxis("requests a second", least, most, Plot::count));
      for (Sized model : models) {
        Function<CellRuns, Point> point =
            it -> plot.point(rateOf(it), underLoad(model, it, metric));
        List<CellRuns> cells = model.rising().stream().filter(cell -> cell.has(metric)).toList();
        plot.line(anchors.series(model.contender()), cells.stream().map(point).toList(), 9);
        plot.rings(
            anchors.series(model.contender()),
            cells.stream().filter(cell -> !model.passes(cell)).map(point).toList());
      }
      if (metric.equals(Metrics.P99)) {
        plot.rule((double) Durations.parse(target).orElseThrow(), -most, 2 * most);
      }
      plots.add(plot);
    }
    return Chart.of(
        "Latency against load",
        "A ring marks a rate that failed. The dotted line is the target for p99, " + target + ".",
        plots);
  }

  /** The p99 is the one that the rate was judged by, without spoiled runs. */
  private static double underLoad(Sized model, CellRuns cell, Metric metric) {
    return metric.equals(Metrics.P99) ? model.loadOf(cell).p99Nanos() : cell.median(metric);
  }

  private static double rateOf(CellRuns cell) {
    return NumberUtils.toDouble(Sized.rateOf(cell));
  }
}
