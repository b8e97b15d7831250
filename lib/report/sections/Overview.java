package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Contender;
import lib.report.model.FamilyMeasure;
import lib.report.model.Measure;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Group;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Standing;

/** One group's cases by implementations, at one thread count or at {@link CaseResults#TOP}. */
public record Overview(
    String title, int threads, List<CaseResults> cases, List<Contender> contenders) {
  public static List<Overview> of(ReportModel model, int threads) {
    boolean ungrouped =
        model.cases().stream().allMatch(ofCase -> ofCase.group().equals(Group.OTHER));
    List<Overview> overviews = new ArrayList<>();
    for (Group group : model.cases().stream().map(CaseResults::group).distinct().toList()) {
      List<CaseResults> cases =
          model.cases().stream()
              .filter(
                  ofCase ->
                      ofCase.group().equals(group)
                          && !ofCase.isHazard()
                          && rankings(ofCase, threads).findAny().isPresent())
              .toList();
      List<Contender> contenders =
          cases.stream()
              .flatMap(ofCase -> rankings(ofCase, threads))
              .flatMap(ranking -> ranking.cells().stream().map(CellRuns::contender))
              .distinct()
              .sorted(Contender.ORDER)
              .toList();
      if (!cases.isEmpty()) {
        overviews.add(
            new Overview(ungrouped ? "All cases" : group.title(), threads, cases, contenders));
      }
    }
    return overviews;
  }

  /** A row for each case, then one for the ratio to best if several cases give one. */
  public ReportTable table() {
    List<Entry> headings = new ArrayList<>(List.of(Entry.of("case")));
    contenders.forEach(
        contender -> headings.add(Entry.of(contender.label(), contender.tierName())));
    List<List<Entry>> rows = new ArrayList<>();
    for (CaseResults ofCase : cases) {
      List<Entry> row = new ArrayList<>(List.of(Entry.of(ofCase.name(), workOf(ofCase))));
      contenders.forEach(contender -> row.add(entry(ofCase, contender)));
      rows.add(row);
    }
    Map<Contender, Entry> means = new HashMap<>();
    contenders.stream().map(Contender::set).distinct().forEach(set -> means.putAll(means(set)));
    if (!means.isEmpty()) {
      List<Entry> row = new ArrayList<>(List.of(Entry.of("ratio to best", "geometric mean")));
      contenders.forEach(contender -> row.add(means.getOrDefault(contender, Entry.EMPTY)));
      rows.add(row);
    }
    return new ReportTable(title, headings, rows);
  }

  /** A cell's figure, or its status if it has none. */
  public static Entry figure(Ranking ranking, CellRuns cell, String note) {
    if (!cell.is(Status.OK)) {
      Tone tone = cell.failed() ? Tone.FAILED : Tone.ABSENT;
      return new Entry(cell.status(), "", cell.reason(), Standing.UNRANKED, Double.NaN, tone);
    }
    Measure figure = ranking.figureOf(cell);
    Sample sample = cell.sample(figure);
    if (sample.isEmpty()) {
      String hint = "its runs did not record " + figure.title();
      return new Entry("no figure", "", hint, Standing.UNRANKED, Double.NaN, Tone.ABSENT);
    }
    String doubts = cell.doubts(figure);
    return new Entry(
        figure.format(sample.median()),
        ranking.hasOnlyHeapFigure(cell) ? "live heap" : note,
        doubts,
        ranking.standing(cell),
        ranking.ratioToBest(cell),
        doubts.isEmpty() ? Tone.PLAIN : Tone.DOUBTFUL);
  }

  private Entry entry(CaseResults ofCase, Contender contender) {
    Optional<Ranking> ranking = ofCase.ranking(contender.set(), threads);
    return ranking
        .flatMap(found -> found.cellOf(contender))
        .map(cell -> figure(ranking.orElseThrow(), cell, note(ofCase, cell)))
        .orElse(Entry.EMPTY);
  }

  private static String note(CaseResults ofCase, CellRuns cell) {
    List<String> notes = new ArrayList<>();
    for (FamilyMeasure own : ofCase.familyMeasures()) {
      if (own.declaration().inOverview()
          && !own.equals(ofCase.figure())
          && !cell.sample(own).isEmpty()) {
        notes.add(own.format(cell.median(own)) + " " + own.title());
      }
    }
    String p99 = Units.time(cell.median(CommonMeasure.P99_NS));
    if (ofCase.figure() == CommonMeasure.RATE && !p99.isEmpty()) {
      notes.add("p99 " + p99);
    }
    return notes.isEmpty() ? speedup(ofCase, cell) : String.join(", ", notes);
  }

  public static String speedup(CaseResults ofCase, CellRuns cell) {
    double speedup = ofCase.speedupOverBaseline(cell);
    return Double.isNaN(speedup) || cell.contender().isBaseline()
        ? ""
        : Units.times(speedup) + " sequential";
  }

  private String workOf(CaseResults ofCase) {
    String onThreads = Ranking.threadsOf(rankings(ofCase, threads).toList());
    return ofCase.figure().title() + ", n=" + Units.size(ofCase.key().size()) + ", " + onThreads;
  }

  /**
   * Ratios to best, all over the same cases. Implementations join in the order of how many cases
   * they ran, and one is left out if it would shrink the shared cases below half.
   */
  private Map<Contender, Entry> means(ReportedSet set) {
    List<CaseResults> compared =
        cases.stream()
            .filter(
                ofCase ->
                    ofCase.ranking(set, threads).filter(c -> c.rivals().size() > 1).isPresent())
            .toList();
    List<Contender> widestFirst =
        contenders.stream()
            .filter(contender -> contender.set().equals(set))
            .sorted(Comparator.comparingInt(contender -> -ranBy(contender, compared).size()))
            .toList();
    List<CaseResults> shared = compared;
    List<Contender> listed = new ArrayList<>();
    for (Contender contender : widestFirst) {
      List<CaseResults> remaining = ranBy(contender, shared);
      if (remaining.size() >= 2 && 2 * remaining.size() >= compared.size()) {
        shared = remaining;
        listed.add(contender);
      }
    }
    String note = Units.counted(shared.size(), "case");
    String hint = shared.stream().map(CaseResults::name).collect(joining(", "));
    Map<Contender, Entry> means = new HashMap<>();
    for (Contender contender : listed) {
      double mean =
          Sample.of(shared.stream().mapToDouble(t -> ratio(t, contender))).geometricMean();
      means.put(
          contender, new Entry(Units.times(mean), note, hint, Standing.UNRANKED, mean, Tone.PLAIN));
    }
    return means;
  }

  private List<CaseResults> ranBy(Contender contender, List<CaseResults> among) {
    return among.stream().filter(ofCase -> !Double.isNaN(ratio(ofCase, contender))).toList();
  }

  private double ratio(CaseResults ofCase, Contender contender) {
    return ofCase
        .ranking(contender.set(), threads)
        .flatMap(ranking -> ranking.cellOf(contender).map(ranking::ratioToBest))
        .orElse(Double.NaN);
  }

  private static Stream<Ranking> rankings(CaseResults ofCase, int threads) {
    return ofCase.rankings().stream()
        .filter(
            ranking ->
                threads == CaseResults.TOP ? ofCase.isTop(ranking) : ranking.threads() == threads);
  }
}
