package lib.report.compare;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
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

/**
 * A cell that a reader might take to have been compared, and that was not.
 *
 * @param deleted whether its script is gone, and not just left out of the run
 */
public record Unjudged(String label, String why, boolean deleted) {
  public static final String COLD = "a JVM was timed with no warm-up";

  /** Those whose base did not work, or that were timed cold. */
  static List<Unjudged> among(List<Pair> pairs) {
    List<Unjudged> found = new ArrayList<>();
    for (Pair pair : pairs) {
      if (!pair.hasWorkingBase()) {
        found.add(
            new Unjudged(pair.label(), pair.baseName() + " is " + pair.base().status(), false));
      } else if (pair.isCold()) {
        found.add(new Unjudged(pair.label(), COLD, false));
      }
    }
    return found;
  }

  /** Those that only one side has. */
  static List<Unjudged> unmatched(ReportModel baseline, ReportModel model, List<Pair> pairs) {
    Set<CellRuns> paired = new HashSet<>();
    pairs.forEach(pair -> paired.addAll(List.of(pair.cell(), pair.base())));
    List<Unjudged> found = new ArrayList<>();
    for (boolean old : List.of(true, false)) {
      for (CaseResults ofCase : (old ? baseline : model).cases()) {
        for (CellRuns cell :
            ofCase.cells().stream().filter(one -> !paired.contains(one)).toList()) {
          boolean deleted =
              old
                  && cell.is(Status.OK)
                  && model.sets().stream().allMatch(now -> isDeleted(cell, now));
          String why = old ? "only the baseline has it" : "the baseline lacks it";
          found.add(
              new Unjudged(
                  Pair.labelOf(ofCase, cell),
                  deleted ? "its script was deleted or renamed" : why,
                  deleted));
        }
      }
    }
    return found;
  }

  /** Results that do not list what could have run cannot tell. */
  private static boolean isDeleted(CellRuns old, ReportedSet now) {
    Map<String, List<String>> offered = now.plan().map(Meta.Plan::offered).orElse(Map.of());
    Contender contender = old.contender();
    String name = contender.base().orElse(contender.impl());
    List<String> scripts =
        List.of(name, name.split("\\+", 2)[0] + (contender.tier() == Tier.TUNED ? "-tuned" : ""));
    return !offered.isEmpty()
        && contender.isJvm()
        && contender
            .set()
            .caseInfo(old.cell().workload())
            .map(Meta.CaseInfo::family)
            .filter(
                family -> Collections.disjoint(offered.getOrDefault(family, List.of()), scripts))
            .isPresent();
  }

  public String text() {
    return label + ": " + why;
  }
}
