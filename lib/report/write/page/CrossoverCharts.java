package lib.report.write.page;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import lib.report.model.CaseResults;
import lib.report.model.Crossover;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;
import lib.report.model.Sweep;
import lib.report.model.Units;
import lib.report.write.page.Plots.Point;
import lib.report.write.page.Plots.Role;
import lib.stats.Shift;
import tech.tablesaw.plotly.traces.Trace;

/** Charts of each implementation's ratio to the base, with its interval, against the work. */
final class CrossoverCharts {
  private CrossoverCharts() {}

  static List<Chart> along(Sweep sweep, List<Crossover> all, ReportModel model) {
    return all.stream()
        .filter(one -> one.sweep().equals(sweep))
        .collect(
            groupingBy(
                one -> one.sides().cell().cell().threads(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(sameThreads -> chart(sameThreads, model))
        .toList();
  }

  private static Chart chart(List<Crossover> lines, ReportModel model) {
    List<Crossover.Step> steps = lines.stream().flatMap(line -> line.steps().stream()).toList();
    List<CaseResults> cases = new ArrayList<>();
    List<String> ticks = new ArrayList<>();
    for (CaseResults ofCase : lines.getFirst().sweep().cases()) {
      steps.stream()
          .filter(step -> step.pair().ofCase().equals(ofCase))
          .findFirst()
          .ifPresent(
              step -> {
                cases.add(ofCase);
                ticks.add(step.text());
              });
    }
    List<Trace> traces = new ArrayList<>();
    lines.forEach(line -> traces.addAll(traces(line, cases, model)));
    String base = lines.getFirst().sides().baseName();
    String threads = Units.counted(lines.getFirst().sides().cell().cell().threads(), "thread");
    String figure = Plots.figure(Plots.axis("work"), Plots.axis(""), traces);
    return new Chart(
        "Speed as a multiple of " + base + "'s, against the work, " + threads,
        Chart.Shape.LINES,
        List.of(),
        ticks,
        List.of(new Chart.Display("ratio", "ratio, with its 95% interval", "×", figure)));
  }

  private static List<Trace> traces(Crossover line, List<CaseResults> cases, ReportModel model) {
    List<Point> ratios = new ArrayList<>();
    List<Point> intervals = new ArrayList<>();
    for (Crossover.Step step : line.steps()) {
      int x = cases.indexOf(step.pair().ofCase());
      Shift shift = step.pair().shift();
      ratios.add(new Point(x, shift.ratio(), Units.times(shift.ratio())));
      intervals.addAll(
          List.of(new Point(x, shift.low(), ""), new Point(x, shift.high(), ""), Point.GAP));
    }
    Implementation one = line.sides().cell().implementation();
    return List.of(
        Plots.trace(model, one, Role.RUNS, intervals),
        Plots.trace(model, one, Role.MEDIANS, ratios));
  }
}
