package lib.report.sections;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CellTable;
import lib.report.model.Contender;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.Metric;
import lib.results.Metrics;
import lib.stats.Load;

/**
 * The cases at one thread count: what the findings, the charts and the tables are made of.
 *
 * @param threads a thread count, or {@link CaseResults#TOP}
 * @param rival if present, the tables show ratios to this implementation instead of figures
 * @param standIns the column that a cell fills, if that is not its own
 */
public record View(
    ReportModel model,
    int threads,
    Optional<String> rival,
    List<CaseRow> rows,
    Map<CellRuns, Contender> standIns) {
  /** The order of a table's columns. C++ comes last, as it has the fewest cases. */
  static final Comparator<Contender> COLUMNS =
      Comparator.comparing((Contender one) -> one.language().equals("cpp"))
          .thenComparing(Contender.ORDER);

  public static View of(ReportModel model, int threads, Optional<String> rival) {
    // A search tries other rates for each implementation, so it has the sizing table instead.
    Set<String> searched =
        model.sets().stream()
            .flatMap(set -> set.plan().stream())
            .flatMap(plan -> plan.cells().stream())
            .filter(cell -> Load.AUTO.equals(cell.params().get(Load.RATE)))
            .map(Cell::workload)
            .collect(toSet());
    var view = new View(model, threads, rival, new ArrayList<>(), standInsIn(model));
    for (CaseResults ofCase : model.cases()) {
      if (!ofCase.isHazard() && !searched.contains(ofCase.key().workload())) {
        view.rows.addAll(view.rowsOf(ofCase, threads));
      }
    }
    return view;
  }

  /** An implementation stands in for another only if it has nothing else to show. */
  private static Map<CellRuns, Contender> standInsIn(ReportModel model) {
    Map<CellRuns, Contender> columns = new HashMap<>();
    Set<Contender> withOwnColumn = new HashSet<>();
    for (CellTable.Place place : model.table().places()) {
      CellRuns cell = place.runs();
      for (var standIn : place.ofCase().wording().standIns().entrySet()) {
        String impl = standIn.getKey();
        if (standIn.getValue().impl().equals(cell.cell().impl())
            && place.ranking().cellOf(impl).isEmpty()) {
          model.contenders().stream()
              .filter(one -> one.impl().equals(impl) && one.set().equals(cell.set()))
              .forEach(one -> columns.put(cell, one));
        }
      }
      if (!columns.containsKey(cell)) {
        withOwnColumn.add(cell.contender());
      }
    }
    columns.keySet().removeIf(cell -> withOwnColumn.contains(cell.contender()));
    return columns;
  }

  public View against(String other) {
    return new View(model, threads, Optional.of(other), rows, standIns);
  }

  /** A case's rows at a thread count, with that of its figure first. */
  List<CaseRow> rowsOf(CaseResults ofCase, int count) {
    List<Ranking> rankings = ofCase.at(count);
    Map<Contender, CellRuns> cells = new LinkedHashMap<>();
    for (Ranking ranking : rankings) {
      ranking.cells().forEach(it -> cells.put(standIns.getOrDefault(it, it.contender()), it));
    }
    Set<Metric> metrics =
        new LinkedHashSet<>(ofCase.needsHeap() ? List.of(Metrics.HEAP_BYTES_PER_TASK) : List.of());
    ofCase.wording().rows().keySet().stream()
        .flatMap(name -> ofCase.metric(name).stream())
        .filter(one -> !one.equals(Metrics.WALL) && !one.equals(Metrics.HEAP_BYTES_PER_TASK))
        .forEach(metrics::add);
    ofCase.familyMetrics().stream().filter(Metric::inOverview).forEach(metrics::add);
    metrics.remove(ofCase.figure());
    metrics.removeIf(one -> cells.values().stream().noneMatch(cell -> cell.has(one)));
    return Stream.concat(Stream.of(ofCase.figure()), metrics.stream())
        .filter(_ -> !cells.isEmpty())
        .map(metric -> new CaseRow(ofCase, metric, rankings, cells))
        .toList();
  }

  /** What the others are compared with: virtual threads, unless most rows lack them. */
  public String base() {
    if (rival.isPresent()) {
      return rival.get();
    }
    long withUsual =
        rows.stream().filter(row -> row.has(one -> one.impl().equals(Cell.USUAL_BASE))).count();
    Comparator<Contender> plainestFirst =
        Comparator.comparing((Contender one) -> one.isBaseline() || one.base().isPresent())
            .thenComparing(Contender::isTuned)
            .thenComparing(one -> !one.isJvm());
    return withUsual > 0 && 2 * withUsual >= rows.size()
        ? Cell.USUAL_BASE
        : byCoverage(rows).stream().min(plainestFirst).map(Contender::impl).orElse("");
  }

  /** All implementations but the base, with the tuned ones last. */
  List<Contender> others() {
    String base = base();
    return byCoverage(rows).stream()
        .filter(one -> !one.impl().equals(base))
        .sorted(Comparator.comparing(Contender::isTuned))
        .limit(Grid.MOST_COLUMNS)
        .toList();
  }

  /** The implementations by how many rows they ran, most first. No choice rests on results. */
  static List<Contender> byCoverage(List<CaseRow> rows) {
    Map<Contender, Integer> ran = new TreeMap<>(Contender.ORDER);
    for (CaseRow row : rows) {
      row.cells().keySet().forEach(one -> ran.merge(one, row.ran(one) ? 1 : 0, Integer::sum));
    }
    return ran.keySet().stream()
        .sorted(Comparator.comparingInt(one -> -ran.getOrDefault(one, 0)))
        .toList();
  }

  /** Such as {@code on 2 CPUs}. */
  String where() {
    return CaseRow.where(rows);
  }
}
