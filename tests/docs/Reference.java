package tests.docs;

import com.univocity.parsers.common.record.Record;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.Reports;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.MeanRatio;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.ResultSet;
import lib.stats.Entrant;
import lib.stats.Standing;
import tests.support.Csv;

/** The reference run, by the names that the docs use. */
final class Reference {
  private final ReportModel model;
  private final List<Record> summary;

  Reference(Path folder) throws IOException {
    model = ReportModel.of(ResultSet.read(folder));
    summary = Csv.rows(Files.readString(folder.resolve(Reports.CSV)));
  }

  /** Of a name such as {@code spawn}, which means its largest size, or {@code spawn#10000}. */
  Ranking ranking(String name, int threads) {
    String[] parts = name.split("#", 2);
    return rankingsAt(
            threads,
            model.cases().stream()
                .filter(ofCase -> ofCase.key().workload().equals(parts[0]))
                .filter(
                    ofCase -> parts.length == 1 || ofCase.key().size() == Long.parseLong(parts[1]))
                .sorted(Comparator.comparingLong(ofCase -> -ofCase.key().size())))
        .findFirst()
        .orElseThrow(() -> new AssertionError("the reference run has no " + name + "@" + threads));
  }

  /** Over the cases that are judged by their rate, and in which all do the same work. */
  double mean(int threads, String impl, String base) {
    List<Pair> pairs = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      if (ofCase.inMeans() && ofCase.figure() == CommonMeasure.RATE) {
        rankingsAt(threads, Stream.of(ofCase))
            .forEach(ranking -> pair(ranking, impl, base).ifPresent(pairs::add));
      }
    }
    return MeanRatio.of(pairs).orElseThrow().mean().ratio();
  }

  private static Stream<Ranking> rankingsAt(int threads, Stream<CaseResults> cases) {
    return cases
        .flatMap(ofCase -> ofCase.rankings().stream())
        .filter(ranking -> ranking.threads() == threads);
  }

  /** Empty if either did not run. "peer" stands for the best that is no JVM. */
  Optional<Pair> pair(Ranking ranking, String impl, String base) {
    CaseResults ofCase =
        model.cases().stream()
            .filter(one -> one.rankings().contains(ranking))
            .findAny()
            .orElseThrow();
    return cellOf(ranking, impl)
        .flatMap(
            one -> cellOf(ranking, base).map(other -> Pair.of(ofCase, model.judge(), one, other)));
  }

  /** Whether the report marks it as not for quoting. */
  boolean isDoubtful(Ranking ranking, String impl) {
    return !cellOf(ranking, impl).orElseThrow().doubts(ranking.figure()).isEmpty();
  }

  private Optional<CellRuns> cellOf(Ranking ranking, String name) {
    if (!name.equals("peer")) {
      return ranking.cellOf(name).filter(Reference::isMeasured);
    }
    List<CellRuns> peers =
        ranking.cells().stream()
            .filter(cell -> isMeasured(cell) && !cell.implementation().isJvm())
            .toList();
    List<Entrant> entrants = peers.stream().map(CellRuns::entrant).toList();
    return peers.stream()
        .filter(cell -> cell.entrant().equals(Standing.bestOf(entrants, model.judge())))
        .findAny();
  }

  private static boolean isMeasured(CellRuns cell) {
    return !cell.samples().isEmpty();
  }

  /** A value of {@code summary.csv}. */
  Optional<Double> column(Ranking ranking, String impl, String column) {
    return cellOf(ranking, impl)
        .flatMap(runs -> summary.stream().filter(line -> describes(line, runs.cell())).findFirst())
        .map(line -> line.getString(column))
        .filter(value -> !value.isEmpty())
        .map(Double::valueOf);
  }

  private static boolean describes(Record line, Cell cell) {
    return line.getString("workload").equals(cell.workload())
        && line.getString("impl").equals(cell.impl())
        && line.getLong("size") == cell.size()
        && line.getInt("threads") == cell.threads();
  }

  long cells() {
    return model.cases().stream()
        .flatMap(ofCase -> ofCase.cells().stream())
        .filter(Reference::isMeasured)
        .count();
  }
}
