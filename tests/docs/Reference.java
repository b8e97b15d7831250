package tests.docs;

import com.univocity.parsers.common.record.Record;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import lib.report.Reports;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.results.Cell;
import lib.results.ResultSet;
import tests.support.Csv;

/** The reference run, by the names that the docs use. */
final class Reference {

  private final ReportModel model;
  private final List<String> report;
  private final List<Record> summary;

  Reference(Path folder) throws IOException {
    model = ReportModel.of(ResultSet.read(folder));
    String linked = Files.readString(folder.resolve(Reports.MARKDOWN));
    report = linked.replaceAll("\\[([^\\[\\]]*)]\\([^)]*\\)", "$1").lines().toList();
    summary = Csv.rows(Files.readString(folder.resolve(Reports.CSV)));
  }

  /** A name means the largest size on 2 CPUs, unless it says more: {@code spawn#10000@1}. */
  Ranking ranking(String name) {
    String[] cpus = name.split("@", 2);
    int threads = cpus.length == 1 ? 2 : Integer.parseInt(cpus[1]);
    String[] parts = cpus[0].split("#", 2);
    return model.cases().stream()
        .filter(ofCase -> ofCase.key().workload().equals(parts[0]))
        .filter(ofCase -> parts.length == 1 || ofCase.key().size() == Long.parseLong(parts[1]))
        .sorted(Comparator.comparingLong(ofCase -> -ofCase.key().size()))
        .flatMap(ofCase -> ofCase.rankings().stream())
        .filter(ranking -> ranking.threads() == threads)
        .findFirst()
        .orElseThrow(() -> new AssertionError("the reference run has no " + name));
  }

  /** An entry of the first table in {@code summary.md} that has it, with its marks. */
  String shown(String label, String column) {
    List<String> headings = List.of();
    for (int at = 1; at < report.size(); at++) {
      String line = report.get(at);
      if (line.startsWith("| --- |")) {
        headings = Figures.entriesOf(report.get(at - 1));
      } else if (line.startsWith("| " + label + " |") && headings.contains(column)) {
        return Figures.entriesOf(line).get(headings.indexOf(column));
      }
    }
    throw new AssertionError("the report has no %s for %s".formatted(label, column));
  }

  /** Empty if either did not run. */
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

  private static Optional<CellRuns> cellOf(Ranking ranking, String name) {
    return ranking.cellOf(name).filter(Reference::isMeasured);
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
