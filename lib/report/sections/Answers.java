package lib.report.sections;

import static java.util.stream.Collectors.joining;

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
    List<Pair> pairs =
        comparisons.rows().stream()
            .filter(pair -> !model.isSuite() && !pair.ofCase().isHazard())
            .filter(
                pair ->
                    pair.isBroken()
                        || (pair.cell().wasRun()
                            && !pair.isCold()
                            && !pair.lacksFigure()
                            && !pair.isOnlySmoke()))
            .toList();
    Stream<Pair> second =
        pairs.stream()
            .skip(1)
            .sorted(Comparator.comparing(pair -> !pair.is(Comparison.Verdict.FASTER)));
    return Section.of(
        "Did it change?",
        Stream.concat(pairs.stream().limit(1), second.limit(1))
            .map(pair -> new Finding(Claims.ofChange(pair), "", List.of(pair.cell(), pair.base())))
            .toList());
  }

  static List<Section> sweeps(View view) {
    List<Crossover> crossovers = Crossover.against(view.base(), view.model());
    List<Section> sections = new ArrayList<>();
    for (Sweep sweep :
        view.model().sweeps().stream().filter(one -> !one.isOfLoad()).limit(MOST_SWEEPS).toList()) {
      List<CaseRow> rows =
          view.rows().stream()
              .filter(
                  row ->
                      sweep.cases().contains(row.ofCase())
                          && row.metric().equals(row.ofCase().figure()))
              .toList();
      List<Finding> findings = new ArrayList<>();
      for (Contender one : View.byCoverage(rows)) {
        List<Pair> pairs =
            rows.stream().flatMap(row -> row.plainPair(one, view.base()).stream()).toList();
        if (pairs.size() > 1) {
          Pair last = pairs.getLast();
          String more =
              crossovers.stream()
                  .filter(it -> it.steps().getLast().pair().cell().equals(last.cell()))
                  .map(Answers::crossing)
                  .collect(joining());
          findings.add(
              new Finding(
                  ratios(sweep, pairs.getFirst(), last), more, List.of(last.cell(), last.base())));
        } else {
          figures(sweep, rows, one).ifPresent(findings::add);
        }
      }
      // A ratio says more than the base's own figures.
      findings.sort(
          Comparator.comparing(one -> one.cells().getFirst().cell().impl().equals(view.base())));
      sections.add(
          Section.of(sweep.question(), List.of())
              .opening(findings.stream().limit(MOST_IN_A_SWEEP).toList(), sweep.question()));
    }
    return sections;
  }

  private static String ratios(Sweep sweep, Pair first, Pair last) {
    return "%s, %s at %s, and %s at %s."
        .formatted(
            where(last.cell()),
            Claims.multiple(List.of(first)),
            sweep.tick(first.ofCase()),
            Claims.times(last),
            sweep.tick(last.ofCase()));
  }

  private static Optional<Finding> figures(Sweep sweep, List<CaseRow> all, Contender one) {
    List<CaseRow> rows =
        all.stream()
            .filter(row -> row.cells().containsKey(one) && row.cells().get(one).has(row.metric()))
            .toList();
    if (rows.size() < 2 || one.set().isSmoke()) {
      return Optional.empty();
    }
    List<String> ends =
        Stream.of(rows.getFirst(), rows.getLast())
            .map(
                row ->
                    Figures.of(row.cells().get(one), row.metric()).marked()
                        + " at "
                        + sweep.tick(row.ofCase()))
            .toList();
    CellRuns cell = rows.getLast().cells().get(one);
    String text =
        "%s, the %s of %s went from %s to %s."
            .formatted(
                where(cell),
                Units.noun(rows.getLast().metric()),
                cell.contender().title(),
                ends.getFirst(),
                ends.getLast());
    return Optional.of(new Finding(text, "", List.of(cell)));
  }

  private static String where(CellRuns cell) {
    return "On " + Units.counted(cell.cell().threads(), "CPU");
  }

  /** From how much work a lead stops mattering. */
  private static String crossing(Crossover one) {
    String lead = "The lead of either";
    if (one.leader().isPresent()) {
      lead = "The lead of " + one.leader().get().contender().title();
    }
    if (one.from().isEmpty()) {
      return "%s is not shown to fall under %d%%.".formatted(lead, Lead.SMALL_PCT);
    }
    String low = one.surelyAbove().map(step -> step.text() + " to ").orElse("at most ");
    return "%s is under %d%% from about %s of work (%s%s)."
        .formatted(
            lead,
            Lead.SMALL_PCT,
            one.from().get().text(),
            low,
            one.surelyFrom().orElseThrow().text());
  }
}
