package lib.report.sections;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.compare.Comparisons;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Crossover;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.Sweep;
import lib.report.model.Units;
import lib.report.sections.Section.Finding;
import lib.stats.Comparison;
import lib.stats.Lead;

/** The answers to what a run asked: whether a change matters, and what a parameter does. */
final class Answers {
  private static final int MOST_SWEEPS = 3;
  private static final int MOST_IN_A_SWEEP = 5;

  private Answers() {}

  /** The worst change, and then the largest gain, so that both directions are shown. */
  static Section change(ReportModel model, Comparisons comparisons) {
    List<Pair> pairs = new ArrayList<>(model.isSuite() ? List.of() : comparisons.rows());
    pairs.removeIf(pair -> pair.ofCase().isHazard() || !(pair.isBroken() || hasRatio(pair)));
    pairs
        .subList(Math.min(1, pairs.size()), pairs.size())
        .sort(Comparator.comparing(pair -> !pair.is(Comparison.Verdict.FASTER)));
    Stream<Finding> findings =
        pairs.stream().limit(2).map(it -> Finding.of(Claims.ofChange(it), "", it));
    return Section.of("Did it change?", findings.toList());
  }

  private static boolean hasRatio(Pair pair) {
    return pair.cell().wasRun() && !pair.isCold() && !pair.lacksFigure() && !pair.isOnlySmoke();
  }

  static List<Section> sweeps(View view) {
    Stream<Sweep> sweeps = view.model().sweeps().stream().filter(one -> !one.isOfLoad());
    return sweeps.limit(MOST_SWEEPS).map(sweep -> along(sweep, view)).toList();
  }

  /** Each one's ratios to the base at both ends, or its figures if none has a ratio. */
  private static Section along(Sweep sweep, View view) {
    List<CaseRow> rows =
        view.rows().stream()
            .filter(row -> row.isMain() && sweep.cases().contains(row.ofCase()))
            .toList();
    List<Contender> contenders = View.byCoverage(rows);
    List<Finding> findings =
        contenders.stream().flatMap(one -> ratios(sweep, rows, one, view).stream()).toList();
    if (findings.isEmpty()) {
      findings = contenders.stream().flatMap(one -> figures(sweep, rows, one).stream()).toList();
    }
    List<Finding> shown = findings.stream().limit(MOST_IN_A_SWEEP).toList();
    return Section.of(sweep.question(), List.of()).opening(shown, sweep.question());
  }

  private static Optional<Finding> ratios(
      Sweep sweep, List<CaseRow> rows, Contender one, View view) {
    String base = view.base();
    List<Pair> pairs = rows.stream().flatMap(row -> row.plainPair(one, base).stream()).toList();
    if (pairs.size() < 2) {
      return Optional.empty();
    }
    Pair last = pairs.getLast();
    String from =
        Claims.multiple(pairs.subList(0, 1)) + " at " + sweep.tick(pairs.getFirst().ofCase());
    String to = Claims.times(last) + " at " + sweep.tick(last.ofCase());
    var steps = new Crossover(sweep, pairs.stream().map(Crossover.Step::new).toList());
    String more = sweep.param().equals(Lead.WORK) ? crossing(steps) : "";
    return Optional.of(Finding.of(where(last.cell()) + from + ", and " + to + ".", more, last));
  }

  private static Optional<Finding> figures(Sweep sweep, List<CaseRow> rows, Contender one) {
    List<String> ends = new ArrayList<>();
    Finding found = null;
    for (CaseRow row : rows) {
      CellRuns cell = row.cells().get(one);
      if (cell != null && cell.has(row.metric()) && !one.set().isSmoke()) {
        ends.add(Figures.of(cell, row.metric()).marked() + " at " + sweep.tick(row.ofCase()));
        String whose = "the " + Units.noun(row.metric()) + " of " + cell.contender().title();
        String text = whose + " went from " + ends.getFirst() + " to " + ends.getLast() + ".";
        found = new Finding(where(cell) + text, "", List.of(cell));
      }
    }
    return Optional.ofNullable(found).filter(_ -> ends.size() > 1);
  }

  private static String where(CellRuns cell) {
    return "On " + Units.counted(cell.cell().threads(), "CPU") + ", ";
  }

  /** From how much work a lead stops mattering. */
  private static String crossing(Crossover one) {
    String cell = one.sides().cell().contender().title();
    String base = one.sides().base().contender().title();
    String lead =
        one.leader()
            .map(ahead -> ahead.contender().title())
            .map(ahead -> "The lead of " + ahead + " over " + (ahead.equals(cell) ? base : cell))
            .orElse("The difference between " + cell + " and " + base);
    if (one.from().isEmpty()) {
      return "%s is not shown to fall under %d%%.".formatted(lead, Lead.SMALL_PCT);
    }
    String range =
        one.surelyAbove().map(step -> step.text() + " to ").orElse("at most ")
            + one.surelyFrom().orElseThrow().text();
    return "%s is under %d%% from about %s of work (%s)."
        .formatted(lead, Lead.SMALL_PCT, one.from().get().text(), range);
  }
}
