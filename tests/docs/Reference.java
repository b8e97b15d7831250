package tests.docs;

import com.univocity.parsers.common.record.Record;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.Reports;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Measure;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.ResultSet;
import lib.stats.Sample;
import lib.stats.Shift;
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

  /**
   * Of the cases that are judged by their rate, and in which all do the same work. Only the largest
   * size counts, or a case with two sizes would weigh double.
   */
  List<Ranking> rateRankings(int threads) {
    return model.cases().stream()
        .filter(ofCase -> ofCase.inMeans() && ofCase.figure() == CommonMeasure.RATE)
        .filter(ofCase -> rankingsAt(threads, Stream.of(ofCase)).findAny().isPresent())
        .map(ofCase -> ofCase.key().workload())
        .distinct()
        .map(name -> ranking(name, threads))
        .toList();
  }

  private static Stream<Ranking> rankingsAt(int threads, Stream<CaseResults> cases) {
    return cases
        .flatMap(ofCase -> ofCase.rankings().stream())
        .filter(ranking -> ranking.threads() == threads);
  }

  /** Empty if either did not run. "peer" stands for the best that is no JVM. */
  static Optional<Shift> shift(Ranking ranking, String impl, String base) {
    Measure figure = ranking.figure();
    return cellOf(ranking, impl)
        .flatMap(
            one ->
                cellOf(ranking, base)
                    .map(
                        other ->
                            Shift.of(one.sample(figure), other.sample(figure), figure.better())));
  }

  /** Whether the report marks it as not for quoting. */
  static boolean isDoubtful(Ranking ranking, String impl) {
    return !cellOf(ranking, impl).orElseThrow().doubts(ranking.figure()).isEmpty();
  }

  private static Optional<CellRuns> cellOf(Ranking ranking, String name) {
    if (!name.equals("peer")) {
      return ranking.cellOf(name).filter(Reference::isMeasured);
    }
    Measure figure = ranking.figure();
    return ranking.cells().stream()
        .filter(cell -> isMeasured(cell) && !cell.contender().isJvm())
        .min(Comparator.comparing(cell -> cell.sample(figure), Sample.bestFirst(figure.better())));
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
