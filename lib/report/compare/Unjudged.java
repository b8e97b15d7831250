package lib.report.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.results.Meta;
import lib.results.Status;
import lib.results.Tier;
import lib.stats.Comparison;

/** A cell that got no verdict against its base or baseline, and why. */
public record Unjudged(String label, String why, Kind kind) {
  private static final String COLD = "a JVM was timed with no warm-up; leave out --profile smoke";
  private static final String TOO_FEW_RUNS = "too few runs for the test ever to fire";

  /** What it means for a gate. */
  public enum Kind {
    /** Its script is gone, which is a regression. */
    DELETED,
    /** It was meant to be judged. */
    PLANNED,
    /** The baseline has it, and this run did not choose it. */
    LEFT_OUT,
    /** It has nothing to be compared with: it is new, or neither side can do the work. */
    UNPAIRED
  }

  /** The pairs that have no usable verdict. */
  static List<Unjudged> among(List<Pair> pairs) {
    return pairs.stream().flatMap(pair -> of(pair).stream()).toList();
  }

  private static Optional<Unjudged> of(Pair pair) {
    if (pair.cell().is(Status.SKIPPED) && pair.base().is(Status.SKIPPED)) {
      return Optional.of(new Unjudged(pair.label(), "both sides are skipped", Kind.UNPAIRED));
    }
    return whyNot(pair).map(why -> new Unjudged(pair.label(), why, Kind.PLANNED));
  }

  private static Optional<String> whyNot(Pair pair) {
    String why = null;
    if (pair.isBroken()) {
      return Optional.empty();
    } else if (!pair.cell().wasRun() || !pair.base().wasRun()) {
      why = "it was not measured";
    } else if (pair.base().samples().isEmpty() || !pair.cell().is(Status.OK)) {
      why = pair.baseLabel() + " is " + pair.base().status();
    } else if (pair.is(Comparison.Verdict.INCOMPARABLE)) {
      why =
          "its counters show that the two sides did different work; judge it by one of them with"
              + " --score NAME";
    } else if (pair.isCold()) {
      why = COLD;
    } else if (pair.lacksFigure()) {
      why = "a side did not record " + pair.figure().title();
    } else if (pair.sides().isScreened()) {
      why =
          pair.is(Comparison.Verdict.SCREENED)
              ? null
              : "it looks much worse, and --budget left no time to confirm that";
    } else if (pair.comparison().isBlind()) {
      why = TOO_FEW_RUNS;
    }
    return Optional.ofNullable(why);
  }

  /** The cells that are only in the baseline, or only in the new results. */
  static List<Unjudged> unmatched(ReportModel baseline, ReportModel model, List<Pair> pairs) {
    Set<CellRuns> paired = new HashSet<>();
    pairs.forEach(pair -> paired.addAll(List.of(pair.cell(), pair.base())));
    List<Unjudged> found = new ArrayList<>();
    for (CaseResults ofCase : baseline.cases()) {
      ofCase.cells().stream()
          .filter(cell -> !paired.contains(cell))
          .forEach(cell -> found.add(onlyInBaseline(ofCase.labelOf(cell), cell, model)));
    }
    for (CaseResults ofCase : model.cases()) {
      ofCase.cells().stream()
          .filter(cell -> !paired.contains(cell))
          .map(ofCase::labelOf)
          .forEach(label -> found.add(new Unjudged(label, "the baseline lacks it", Kind.UNPAIRED)));
    }
    return found;
  }

  private static Unjudged onlyInBaseline(String label, CellRuns cell, ReportModel model) {
    if (cell.is(Status.OK) && model.sets().stream().allMatch(now -> isDeleted(cell, now))) {
      return new Unjudged(label, "its script was deleted or renamed", Kind.DELETED);
    }
    Kind kind = cell.samples().isEmpty() ? Kind.UNPAIRED : Kind.LEFT_OUT;
    return new Unjudged(label, "only the baseline has it", kind);
  }

  /** Whether the cell's script is gone. False if the new results do not list their scripts. */
  private static boolean isDeleted(CellRuns old, ReportedSet now) {
    Map<String, List<String>> offered = now.plan().map(Meta.Plan::offered).orElse(Map.of());
    Contender contender = old.contender();
    String name = contender.base().orElse(contender.impl());
    List<String> scripts =
        List.of(name, name.split("\\+", 2)[0] + (contender.tier() == Tier.TUNED ? "-tuned" : ""));
    return !offered.isEmpty()
        && contender.isJvm()
        && old.set()
            .caseInfo(old.cell().workload())
            .map(Meta.CaseInfo::family)
            .filter(
                family -> Collections.disjoint(offered.getOrDefault(family, List.of()), scripts))
            .isPresent();
  }

  /** Whether its row in the table of changes already gives the reason. */
  public boolean isToldByItsRow() {
    return why.equals(COLD) || why.equals(TOO_FEW_RUNS);
  }

  public String text() {
    return label + ": " + why;
  }
}
