package lib.report.sections;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.results.Metric;
import lib.results.Score;

/** The {@code @AuxCounters} of JMH benchmarks, on each side. */
public final class CounterTable {
  private CounterTable() {}

  /** Of the cells that have any, among these and their bases. */
  public static Optional<Section> section(List<CellRuns> cells, List<Pair> pairs) {
    Map<CellRuns, Pair> byCell = new HashMap<>();
    pairs.forEach(pair -> byCell.put(pair.cell(), pair));
    Set<CellRuns> bases = pairs.stream().map(Pair::base).collect(toSet());
    Set<String> sides = new LinkedHashSet<>();
    Map<List<String>, Map<String, String>> rows = new LinkedHashMap<>();
    for (CellRuns cell :
        cells.stream().filter(one -> one.identity().isPresent() && !bases.contains(one)).toList()) {
      Map<String, CellRuns> both = new LinkedHashMap<>();
      Optional.ofNullable(byCell.get(cell))
          .ifPresent(pair -> both.put(pair.baseLabel(), pair.base()));
      both.put(cell.contender().label(), cell);
      both.forEach(
          (side, runs) -> {
            for (Metric metric : runs.familyMetrics()) {
              Score counter =
                  new Score(runs.identity().orElseThrow().score().benchmark(), metric.name());
              if (counter.isCounter() && runs.has(metric)) {
                sides.add(side);
                rows.computeIfAbsent(
                        List.of(cell.stored().benchmarkLabel(), counter.name()),
                        _ -> new HashMap<>())
                    .put(side, textOf(runs, counter));
              }
            }
          });
    }
    List<Entry> headings =
        Stream.concat(Stream.of("benchmark", "counter"), sides.stream()).map(Entry::of).toList();
    List<List<Entry>> lines = new ArrayList<>();
    Set<String> named = new HashSet<>();
    rows.forEach(
        (names, texts) -> {
          Stream<String> first =
              Stream.of(named.add(names.getFirst()) ? names.getFirst() : "", names.getLast());
          lines.add(
              Stream.concat(first, sides.stream().map(side -> texts.getOrDefault(side, "")))
                  .map(Entry::of)
                  .toList());
        });
    String lead = "What each benchmark counted in a second, and that as a share of its calls.";
    return Optional.of(
            new Section("Counters", List.of(lead), new ReportTable(headings, lines), List.of()))
        .filter(_ -> !lines.isEmpty());
  }

  private static String textOf(CellRuns runs, Score counter) {
    double share = runs.median(Score.SHARE + counter.name());
    return Units.of(Metric.PER_SECOND, runs.median(counter.metric()))
        + (Double.isNaN(share) ? "" : " (" + Units.of(Metric.SHARE, share) + ")");
  }
}
