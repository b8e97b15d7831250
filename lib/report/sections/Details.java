package lib.report.sections;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Measure;
import lib.report.model.Ranking;
import lib.report.model.ScoreMeasure;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.results.Benchmark;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Sample;

/** A case's table: a row for each of {@link CaseResults#cells()}, in that order. */
public final class Details {
  private static final List<Measure> COMMON =
      List.of(
          CommonMeasure.P50_NS,
          CommonMeasure.P99_NS,
          CommonMeasure.P999_NS,
          CommonMeasure.CPU_NS_PER_OP,
          CommonMeasure.CORES_USED,
          CommonMeasure.SWITCHES_PER_OP,
          CommonMeasure.ALLOC_PER_OP,
          CommonMeasure.GC_MS,
          CommonMeasure.PEAK_RSS_KB,
          CommonMeasure.HEAP_USED_KB,
          CommonMeasure.COLD_NS,
          CommonMeasure.WALL_NS);

  /** For memory cases. Their passes include waits and forced collections, so times are left out. */
  private static final List<Measure> FOOTPRINT =
      List.of(CommonMeasure.HEAP_BYTES_PER_TASK, CommonMeasure.PEAK_RSS_KB);

  /** A JMH benchmark has no passes. */
  private static final List<Measure> OF_A_PASS =
      List.of(CommonMeasure.GC_MS, CommonMeasure.COLD_NS, CommonMeasure.WALL_NS);

  private Details() {}

  /** The figure with its interval, then those of the metrics that any cell recorded. */
  public static ReportTable table(CaseResults ofCase) {
    List<CellRuns> finished = ofCase.cells().stream().filter(cell -> cell.is(Status.OK)).toList();
    List<Measure> measures =
        Stream.concat(
                ofCase.familyMeasures().stream(),
                (ofCase.figure() == CommonMeasure.BYTES_PER_TASK ? FOOTPRINT : COMMON).stream())
            .filter(measure -> !measure.equals(ofCase.figure()))
            .filter(
                measure ->
                    !(ofCase.figure() instanceof ScoreMeasure && OF_A_PASS.contains(measure)))
            .filter(measure -> finished.stream().anyMatch(cell -> !cell.sample(measure).isEmpty()))
            .toList();
    List<Entry> headings =
        new ArrayList<>(
            Entry.all(
                ofCase.figure() instanceof ScoreMeasure ? "build" : "implementation",
                ofCase.figure().title(),
                "95% interval",
                "runs"));
    measures.forEach(measure -> headings.add(Entry.of(measure.title())));
    List<List<Entry>> rows = new ArrayList<>();
    for (Ranking ranking : ofCase.rankings()) {
      ranking.cells().forEach(cell -> rows.add(row(ofCase, ranking, cell, measures)));
    }
    return new ReportTable(ofCase.name(), headings, rows).withoutEmptyColumns();
  }

  /** What the case measures, with its size and every parameter. */
  public static String about(CaseResults ofCase) {
    Optional<Benchmark> benchmark =
        ofCase.cells().getFirst().identity().map(one -> one.score().benchmark());
    if (benchmark.isPresent()) {
      return (benchmark.get().name() + " " + benchmark.get().mode()).strip();
    }
    String params = ofCase.cells().getFirst().cell().paramsText();
    String work = (Ranking.sizesOf(ofCase.rankings()) + " " + params).strip();
    return ofCase.description().isEmpty() ? work : ofCase.description() + " (" + work + ")";
  }

  /** Why a cell has no figure, or why its figure should not be quoted. Otherwise empty. */
  public static String remark(Ranking ranking, CellRuns cell) {
    return Figures.of(ranking, cell, ranking.figureOf(cell)).hint();
  }

  /** Each run's round, value and warnings. */
  public static List<String> runs(Ranking ranking, CellRuns cell) {
    Measure figure = ranking.figureOf(cell);
    List<String> lines = new ArrayList<>();
    for (Run run : cell.runs()) {
      List<String> parts = new ArrayList<>();
      if (run.status() == Status.OK) {
        String value = figure.format(figure.of(run));
        parts.add((value.isEmpty() ? "no" : value) + " " + figure.title());
        run.text("outcome").ifPresent(parts::add);
      } else {
        parts.add(
            run.status()
                + ": "
                + Objects.requireNonNullElse(run.reason(), "no reason was recorded"));
      }
      if (CellRuns.isUnsettled(run)) {
        parts.add("warm-up did not settle");
      }
      if (CellRuns.isDisturbed(run)) {
        parts.add("disturbed by other load");
      }
      lines.add(
          (run.round() == null ? "" : "Round " + run.round() + ": ") + String.join(", ", parts));
    }
    return lines;
  }

  private static List<Entry> row(
      CaseResults ofCase, Ranking ranking, CellRuns cell, List<Measure> measures) {
    Measure figure = ranking.figure();
    Sample sample = cell.sample(figure);
    String interval = figure.format(sample.low()) + " – " + figure.format(sample.high());
    List<Entry> row = new ArrayList<>();
    row.add(
        Entry.of(cell.implementation().label(), ofCase.where(cell).orElse(""))
            .heading(cell.implementation()));
    row.add(Figures.of(ranking, cell, figure).noting(speedup(ofCase, cell)));
    row.add(Entry.of(cell.has(figure) && sample.hasInterval() ? interval : ""));
    row.add(Entry.of(Integer.toString(cell.samples().size())));
    for (Measure measure : measures) {
      row.add(Entry.of(cell.has(measure) ? measure.format(cell.median(measure)) : ""));
    }
    return row;
  }

  private static String speedup(CaseResults ofCase, CellRuns cell) {
    double speedup = ofCase.speedupOverBaseline(cell);
    return Double.isNaN(speedup) || cell.implementation().isBaseline()
        ? ""
        : Units.times(speedup) + " sequential";
  }
}
