package lib.report.sections;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.Measure;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.sections.ReportTable.Entry;
import lib.results.Cell;
import lib.results.Status;
import lib.stats.Judge;
import lib.stats.Load;

/**
 * A case by one measure: a row of a table and of the chart.
 *
 * @param rankings one from each result set that has the case
 * @param threads its thread count in words, if rows differ in that
 */
public record CaseRow(CaseResults ofCase, Measure measure, List<Ranking> rankings, String threads) {
  /** With more rows than this, a report shows each case on its most threads only. */
  private static final int MOST_WITH_EVERY_THREAD_COUNT = 24;

  /** At one thread count, or at {@link CaseResults#TOP}. Hazards have a table of their own. */
  static List<CaseRow> allOf(ReportModel model, int threads) {
    // A rate search tries different rates for each implementation, so it has the sizing table
    // instead.
    Set<String> searched =
        model.sets().stream()
            .flatMap(set -> set.plan().stream())
            .flatMap(plan -> plan.cells().stream())
            .filter(cell -> Load.AUTO.equals(cell.params().get(Load.RATE)))
            .map(Cell::workload)
            .collect(Collectors.toSet());
    boolean every =
        threads == CaseResults.TOP
            && model.sets().size() == 1
            && model.threadCounts().size() > 1
            && model.rankings().size() <= MOST_WITH_EVERY_THREAD_COUNT;
    List<CaseRow> rows = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      List<Ranking> chosen =
          ofCase.rankings().stream()
              .filter(
                  one ->
                      threads == CaseResults.TOP
                          ? every || ofCase.isTop(one)
                          : one.threads() == threads)
              .toList();
      if (chosen.isEmpty() || ofCase.isHazard() || searched.contains(ofCase.key().workload())) {
        continue;
      }
      for (List<Ranking> rankings :
          every ? chosen.stream().map(List::of).toList() : List.of(chosen)) {
        String onThreads =
            every ? ofCase.where(rankings.getFirst().cells().getFirst()).orElse("") : "";
        ofCase
            .rowMeasures()
            .forEach(measure -> rows.add(new CaseRow(ofCase, measure, rankings, onThreads)));
      }
    }
    return rows;
  }

  /** Such as {@code 4 senders → 4 receivers, capacity 1}. It names a measure that is no rate. */
  public String words() {
    return (rankings.getFirst().set().isSuite() ? ofCase.name() : Glossary.title(ofCase))
        + suffix()
        + (ofCase.inMeans() ? "" : " (unlike work)");
  }

  /** Whether cells are compared by its measure. False for a family's extra metrics. */
  boolean isJudged() {
    return measure.equals(ofCase.figure()) || measure == CommonMeasure.HEAP_BYTES_PER_TASK;
  }

  /** A short form of {@link #words}, with the case's name in place of its description. */
  public String brief() {
    return ofCase.name() + suffix();
  }

  private String suffix() {
    return (threads.isEmpty() ? "" : ", " + threads)
        + (measure.isSpeed() ? "" : ": " + measure.noun());
  }

  public Optional<CellRuns> cellOf(Implementation implementation) {
    return rankingOf(implementation).flatMap(ranking -> ranking.cellOf(implementation));
  }

  private Optional<Ranking> rankingOf(Implementation implementation) {
    return rankings.stream()
        .filter(ranking -> ranking.set().equals(implementation.set()))
        .findFirst();
  }

  Stream<Implementation> implementations() {
    return rankings.stream()
        .flatMap(ranking -> ranking.cells().stream())
        .map(CellRuns::implementation);
  }

  /**
   * The implementation against the rival of its own result set, if they are judged by this measure.
   */
  Optional<Pair> pair(Implementation implementation, String rival) {
    Judge judge = rankings.getFirst().judge();
    Optional<CellRuns> base = rankingOf(implementation).flatMap(ranking -> ranking.cellOf(rival));
    return cellOf(implementation)
        .filter(_ -> !implementation.set().isSmoke())
        .flatMap(cell -> base.flatMap(other -> Pair.ofRivals(ofCase, judge, cell, other)))
        .filter(pair -> pair.figure().equals(measure));
  }

  Entry figure(Implementation implementation) {
    return cellOf(implementation).map(this::figure).orElse(Entry.EMPTY);
  }

  /** A smoke run's figures are unreliable, so it shows only whether the cell worked. */
  private Entry figure(CellRuns cell) {
    if (cell.is(Status.SKIPPED)) {
      return Figures.absent("skipped: " + cell.reason(), cell);
    }
    return cell.set().isSmoke() && cell.is(Status.OK)
        ? Entry.of("ok").from(cell)
        : Figures.of(rankingOf(cell.implementation()).orElseThrow(), cell, measure);
  }

  /** The ratio to the rival. The rival's own column shows its figure instead. */
  Entry ratio(Implementation implementation, String rival) {
    Optional<CellRuns> cell = cellOf(implementation).filter(found -> found.has(measure));
    if (implementation.impl().equals(rival) || cell.isEmpty() || implementation.set().isSmoke()) {
      return figure(implementation).unranked();
    }
    String why = cell.get().spoiled().orElse("it has no ratio to " + rival + " here");
    return pair(implementation, rival).map(Figures::of).orElse(Figures.absent(why, cell.get()));
  }
}
