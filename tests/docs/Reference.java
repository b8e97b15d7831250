package tests.docs;

import static java.util.stream.Collectors.groupingBy;

import com.univocity.parsers.common.record.Record;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import lib.report.Reports;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Shift;

/** The reference run, by the names that the docs use. */
final class Reference {
  private static final Set<String> JVM_LANGUAGES = Set.of("java", "kotlin");

  private final Meta.Plan plan;
  private final List<Record> summary;
  private final Map<Row, Map<String, List<Run>>> runs;

  /** Rivals share one of these. */
  record Row(String workload, long size, int threads) {
    static Row of(Run run) {
      return new Row(run.cell().workload(), run.cell().size(), run.cell().threads());
    }
  }

  Reference(Path folder) throws IOException {
    ResultSet set = ResultSet.read(folder).getFirst();
    plan = Objects.requireNonNull(set.meta()).plan();
    runs =
        set.runs().stream()
            .filter(run -> run.status() == Status.OK)
            .collect(groupingBy(Row::of, groupingBy(run -> run.cell().impl())));
    var settings = new CsvParserSettings();
    settings.setHeaderExtractionEnabled(true);
    summary = new CsvParser(settings).parseAllRecords(folder.resolve(Reports.CSV).toFile());
  }

  /** Of a name such as {@code spawn}, which means its largest size, or {@code spawn#10000}. */
  Row row(String name, int threads) {
    String[] parts = name.split("#", 2);
    return runs.keySet().stream()
        .filter(row -> row.workload().equals(parts[0]) && row.threads() == threads)
        .filter(row -> parts.length == 1 || row.size() == Long.parseLong(parts[1]))
        .max(Comparator.comparingLong(Row::size))
        .orElseThrow(() -> new AssertionError("the reference run has no " + name + "@" + threads));
  }

  /** The rows that are judged by their rate, and in which all do the same work. */
  List<Row> rateRows(int threads) {
    return runs.keySet().stream()
        .filter(row -> row.threads() == threads && figureOf(row).equals(Figure.RATE))
        .filter(row -> !row.workload().equals("fanout-blocking"))
        .toList();
  }

  /** Empty if either did not run. "peer" stands for the best that is no JVM. */
  Optional<Shift> shift(Row row, String impl, String base) {
    return resolve(row, impl)
        .flatMap(
            one ->
                resolve(row, base)
                    .map(other -> Shift.of(sample(row, one), sample(row, other), betterIn(row))));
  }

  private Optional<String> resolve(Row row, String name) {
    Set<String> rivals = runs.get(row).keySet();
    if (!name.equals("peer")) {
      return Optional.of(name).filter(rivals::contains);
    }
    return plan.impls().stream()
        .filter(impl -> !JVM_LANGUAGES.contains(impl.language()))
        .map(Meta.ImplInfo::name)
        .filter(rivals::contains)
        .min(Comparator.comparing(impl -> sample(row, impl), Sample.bestFirst(betterIn(row))));
  }

  /** A value of {@code summary.csv}. */
  Optional<Double> column(Row row, String impl, String column) {
    return summary.stream()
        .filter(line -> line.getString("impl").equals(impl))
        .filter(
            line ->
                row.equals(
                    new Row(
                        line.getString("workload"), line.getLong("size"), line.getInt("threads"))))
        .findFirst()
        .map(line -> line.getDouble(column));
  }

  boolean isUnsettled(Row row, String name) {
    String impl = resolve(row, name).orElseThrow();
    return 2 * column(row, impl, "unsettled_runs").orElseThrow() > sample(row, impl).size();
  }

  long cells() {
    return runs.values().stream().mapToLong(Map::size).sum();
  }

  private Sample sample(Row row, String impl) {
    return Sample.of(runs.get(row).get(impl), figureOf(row)::in);
  }

  private Figure figureOf(Row row) {
    return plan.cases().stream()
        .filter(info -> info.name().equals(row.workload()))
        .findFirst()
        .orElseThrow()
        .figure();
  }

  /** Every other figure of the shipped cases is a time or a size. */
  private Better betterIn(Row row) {
    return figureOf(row).equals(Figure.RATE) ? Better.HIGHER : Better.LOWER;
  }
}
