package lib.report.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.results.Benchmark;
import lib.results.Cell;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Score;
import lib.results.Status;
import lib.stats.Lead;
import lib.stats.Load;

/**
 * A cell as the reports show it. Each score of a JMH benchmark is a cell of its own, and any other
 * cell is shown as it is stored.
 */
public record ShownCell(Cell cell, Cell stored, List<Run> runs, Optional<Score> score) {
  /** {@code names} replace the stored ones, so that sets which stand side by side agree on them. */
  static List<ShownCell> allOf(ResultSet set, Scoring scoring, Map<Benchmark, String> names) {
    Map<Cell, List<Run>> byCell =
        set.runs().stream().collect(groupingBy(Run::cell, HashMap::new, toList()));
    Stream.ofNullable(set.meta())
        .flatMap(meta -> meta.plan().cells().stream())
        // A search has no runs of its own: each value that it tried is stored as a cell.
        .filter(cell -> !isSearch(cell) || set.runs().isEmpty())
        .forEach(cell -> byCell.putIfAbsent(cell, List.of()));
    Map<Cell, List<Run>> ofAllSides =
        set.runs().stream().collect(groupingBy(run -> run.cell().on("")));
    List<ShownCell> shown = new ArrayList<>();
    byCell.forEach(
        (cell, runs) -> {
          List<Run> ofSides = ofAllSides.getOrDefault(cell.on(""), List.of());
          if (isBenchmark(cell, runs)) {
            shown.addAll(scoresOf(cell, runs, ofSides, scoring, names));
          } else {
            shown.add(new ShownCell(cell, cell, runs, Optional.empty()));
          }
        });
    return shown;
  }

  /** A user's script may be named jmh too, but has a right answer. */
  private static boolean isBenchmark(Cell cell, List<Run> runs) {
    return Benchmark.isImplementation(cell.impl())
        && runs.stream().allMatch(run -> run.expectedChecksum() == null);
  }

  private static boolean isSearch(Cell cell) {
    // Release 0.1.0 also searched for an amount of work.
    return Stream.of(Load.RATE, Lead.WORK).map(cell.params()::get).anyMatch(Load.AUTO::equals)
        && !Benchmark.isImplementation(cell.impl());
  }

  private static List<ShownCell> scoresOf(
      Cell cell, List<Run> runs, List<Run> ofSides, Scoring scoring, Map<Benchmark, String> names) {
    Benchmark benchmark =
        Stream.concat(runs.stream(), ofSides.stream())
            .flatMap(run -> run.benchmark().stream())
            .findFirst()
            .orElse(Benchmark.named(cell.workload()));
    if (scoring.excludes(benchmark)) {
      return List.of();
    }
    // A side that failed or has not run is shown under the scores of the other.
    boolean worked = runs.stream().anyMatch(run -> run.status() == Status.OK);
    List<ShownCell> shown = new ArrayList<>();
    for (Score score : Score.allOf(benchmark, worked ? runs : ofSides, scoring.score())) {
      String name = score.caseName(names.getOrDefault(benchmark.bare(), cell.workload()));
      shown.add(
          new ShownCell(
              new Cell(name, cell.impl(), cell.size(), cell.threads(), cell.params()),
              cell,
              runs.stream().flatMap(run -> score.in(run, name).stream()).toList(),
              Optional.of(score)));
    }
    return shown;
  }
}
