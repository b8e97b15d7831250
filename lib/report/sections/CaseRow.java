package lib.report.sections;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;

/**
 * A case by one metric: a row of a table and of a chart.
 *
 * @param rankings one from each result set that has the case
 * @param cells by the column that each fills
 */
public record CaseRow(
    CaseResults ofCase, Metric metric, List<Ranking> rankings, Map<Contender, CellRuns> cells) {
  /** Such as {@code on 2 CPUs}, or empty for benchmarks that all have the same. */
  static String where(List<CaseRow> rows) {
    List<Ranking> all = rows.stream().flatMap(row -> row.rankings.stream()).toList();
    boolean tells =
        rows.stream()
            .anyMatch(row -> !row.first().set().isSuite() || row.ofCase.threadCounts().size() > 1);
    return tells ? "on " + Ranking.cpusOf(all) : "";
  }

  /** Such as {@code 4 senders → 4 receivers, capacity 1}. It names a metric that is no speed. */
  public String title() {
    return ofCase.title(rankings.getFirst())
        + (Metrics.isSpeed(metric) ? "" : ": " + wordsFor(metric));
  }

  /** The same with its unit, where it shows this metric. */
  String title(Metric shown) {
    return ofCase.title(rankings.getFirst())
        + (Metrics.isScore(shown) ? "" : ": " + wordsFor(shown));
  }

  /** A short form, with the case's name in place of its title. */
  String brief(Metric shown) {
    return ofCase.name() + (Metrics.isScore(shown) ? "" : ": " + wordsFor(shown));
  }

  private String wordsFor(Metric shown) {
    String usual = shown.equals(Metrics.RATE) ? "operations/s" : Units.noun(shown);
    return filled(ofCase.wording().rows().getOrDefault(shown.name(), usual));
  }

  String filled(String words) {
    return ofCase.filled(words, rankings.getFirst());
  }

  public CellRuns first() {
    return rankings.getFirst().cells().getFirst();
  }

  /** The metric of its figures. A case may give a time in place of its rate. */
  Metric shown() {
    boolean asTime =
        metric.equals(Metrics.RATE) && ofCase.wording().rows().containsKey(Metrics.WALL.name());
    return asTime ? Metrics.WALL : metric;
  }

  boolean isMain() {
    return metric.equals(ofCase.figure());
  }

  boolean isTop() {
    return ofCase.at(CaseResults.TOP).containsAll(rankings);
  }

  /** Whether the column has a cell here that was not skipped. */
  boolean ran(Contender column) {
    return cells.containsKey(column) && !cells.get(column).is(Status.SKIPPED);
  }

  boolean has(Predicate<Contender> column) {
    return cells.keySet().stream().anyMatch(column);
  }

  /** The title of its table. */
  String group() {
    return ofCase.info().group().title();
  }

  /** Whether cells are compared by its metric. */
  boolean isJudged() {
    return isMain() || metric.equals(Metrics.HEAP_BYTES_PER_TASK);
  }

  /** A column against the rival's of its own result set, if they are judged by this metric. */
  Optional<Pair> pair(Contender column, String rival) {
    CellRuns cell = cells.get(column);
    if (cell == null || !isJudged() || ofCase.isUnlike() || column.set().isSmoke()) {
      return Optional.empty();
    }
    return cells.entrySet().stream()
        .filter(one -> one.getKey().impl().equals(rival) && one.getKey().set().equals(column.set()))
        .findFirst()
        .flatMap(base -> Pair.ofRivals(ofCase, rankings.getFirst().judge(), cell, base.getValue()))
        .filter(pair -> pair.figure().equals(metric));
  }

  /** The same, unless either side is a stand-in, which a sentence or a chart could not mark. */
  Optional<Pair> plainPair(Contender column, String rival) {
    return pair(column, rival)
        .filter(pair -> pair.cell().contender().equals(column) && pair.baseName().equals(rival));
  }

  /** The standings of some columns among themselves, in one result set. */
  Ranking standings(ReportedSet set, List<Contender> columns) {
    List<CellRuns> chosen = columns.stream().filter(cells::containsKey).map(cells::get).toList();
    return rankings.stream()
        .filter(one -> one.set().equals(set))
        .findFirst()
        .orElseThrow()
        .among(chosen::contains);
  }
}
