package lib.report.sections;

import java.util.List;
import lib.report.model.CellRuns;
import lib.report.model.Crossover;
import lib.report.model.Crossover.Step;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.report.sections.ReportAnswer.Sentence;
import lib.stats.Lead;

/** The answer that says from how much work a lead stops mattering. */
final class Crossovers {
  private static final int MOST_SHOWN = 5;

  private Crossovers() {}

  static ReportAnswer answer(View view) {
    List<Sentence> parts =
        Crossover.against(view.base(), view.model()).stream()
            .filter(one -> isShown(one.sides(), view))
            .map(
                one ->
                    Sentence.of(
                        "In " + one.sweep().name() + ", " + finding(one) + ".",
                        one.sides().cell().implementation(),
                        one.sides().base().implementation()))
            .toList();
    return new ReportAnswer("When does it stop mattering?", parts, MOST_SHOWN);
  }

  private static boolean isShown(Pair pair, View view) {
    return pair.ofCase().shownAt(view.threads()).stream()
        .anyMatch(ranking -> ranking.cells().contains(pair.cell()));
  }

  private static String finding(Crossover one) {
    String small = Lead.SMALL_PCT + "%";
    String cell = one.sides().cell().implementation().label();
    String base = one.sides().baseName();
    String lead =
        one.leader()
            .map(CellRuns::implementation)
            .map(
                ahead ->
                    ahead.label() + "'s lead over " + (ahead.label().equals(cell) ? base : cell))
            .orElse("the gap between " + cell + " and " + base);
    if (one.from().isPresent()) {
      String range =
          one.surelyAbove().map(low -> low.text() + " to ").orElse("at most ")
              + one.surelyFrom().orElseThrow().text();
      return "%s is under %s from about %s of work (%s)"
          .formatted(lead, small, one.from().orElseThrow().text(), range);
    }
    Step last = one.steps().getLast();
    return "%s is not shown to fall under %s: with %s of work, %s is %s× as fast as %s%s"
        .formatted(
            lead,
            small,
            last.text(),
            cell,
            Units.rounded(last.pair().shift().ratio()),
            base,
            intervalOf(last));
  }

  private static String intervalOf(Step step) {
    double low = step.pair().shift().low();
    double high = step.pair().shift().high();
    return Double.isNaN(low + high)
        ? ", on too few runs to call"
        : " (" + Units.rounded(low) + "–" + Units.rounded(high) + ")";
  }
}
