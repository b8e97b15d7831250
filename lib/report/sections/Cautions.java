package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Glossary;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Meta;
import lib.stats.Sample;
import org.apache.commons.lang3.StringUtils;

/** What a reader must know before trusting the numbers. */
public final class Cautions {
  private Cautions() {}

  /** The warnings about each result set, the most serious first. */
  public static List<String> warnings(ReportModel model) {
    return warnings(model, finding -> finding);
  }

  /** The same without the remedies, which are for whoever runs the machine. */
  public static List<String> forReviewers(ReportModel model) {
    return warnings(
        model, finding -> "While measuring, " + StringUtils.substringBefore(finding, "; ") + ".");
  }

  private static List<String> warnings(ReportModel model, UnaryOperator<String> ofMachine) {
    List<String> warnings = new ArrayList<>();
    for (ReportedSet set : model.sets()) {
      List<CellRuns> cells = model.cells(set);
      List<String> own = new ArrayList<>(aboutPlan(set, cells));

      set.meta().ifPresent(meta -> own.addAll(meta.warnings().stream().map(ofMachine).toList()));
      own.addAll(set.results().warnings());
      own.forEach(warning -> warnings.add(set.says(warning)));
    }
    if (model.sets().size() > 1) {
      warnings.add(
          "These sets were measured apart, so drift or the machine can pose as a difference."
              + " Winners and ratios are within each set.");
    }
    return warnings;
  }

  /** A line for each result set on its runs' spread, and on disturbed and unsettled runs. */
  public static List<String> noise(ReportModel model) {
    List<String> lines = new ArrayList<>();
    for (ReportedSet set : model.sets()) {
      List<CellRuns> cells = model.cells(set);
      List<String> parts = new ArrayList<>();
      Sample spreads =
          Sample.of(
              model.rankings().stream()
                  .filter(ranking -> ranking.set().equals(set))
                  .flatMapToDouble(
                      ranking ->
                          ranking.cells().stream()
                              .mapToDouble(cell -> cell.sample(ranking.figure()).cvPct())));
      if (!spreads.isEmpty()) {
        parts.add(
            "A "
                + model.noun()
                + "'s runs typically vary by "
                + Math.round(spreads.median())
                + "%.");
      }
      long runs = cells.stream().mapToLong(cell -> cell.samples().size()).sum();
      String ofAll = " of " + Units.counted(runs, "run") + ", which are kept.";
      long disturbed = cells.stream().mapToLong(cell -> cell.count(CellRuns::isDisturbed)).sum();
      if (disturbed > 0) {
        parts.add("Other load disturbed " + disturbed + ofAll);
      }
      long unsettled = cells.stream().mapToLong(cell -> cell.count(CellRuns::isUnsettled)).sum();
      if (unsettled > 0) {
        parts.add("Warm-up did not settle in " + unsettled + ofAll);
      }
      if (!parts.isEmpty()) {
        lines.add(set.says(String.join(" ", parts)));
      }
    }
    return lines;
  }

  /** A line for each implementation that fits the filter and of which anything is known. */
  public static List<String> names(ReportModel model, Predicate<Contender> filter) {
    Map<Contender, List<CellRuns>> cells =
        model.cells().stream().collect(groupingBy(CellRuns::contender));
    List<String> lines = new ArrayList<>();
    for (Contender one : model.contenders().stream().filter(filter).toList()) {
      String about =
          model.isSuite() ? "" : Glossary.describe(one, cells.getOrDefault(one, List.of()));
      if (!about.isEmpty()) {
        lines.add(one.label() + " is " + about + ".");
      }
    }
    return lines;
  }

  /** Notes on how to read the figures. */
  public static List<String> notes(ReportModel model) {
    List<String> notes =
        new ArrayList<>(Setting.unequalFlags(model.contenders(), model.cases()).stream().toList());
    if (model.sets().stream().anyMatch(ReportedSet::isSuite)) {
      notes.add("A JMH benchmark has no checked answer, so code that skips its work looks faster.");
    }

    for (ReportedSet set : model.sets()) {
      Setting.gap(set).ifPresent(notes::add);
      set.meta().ifPresent(meta -> meta.notes().forEach(note -> notes.add(set.says(note))));
    }
    return notes;
  }

  /** A line for each cell that fits the filter, with its status and reason. */
  public static List<String> reasons(ReportModel model, Predicate<CellRuns> filter) {
    List<String> lines = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (CellRuns cell : ofCase.cells().stream().filter(filter).toList()) {
        lines.add(ofCase.labelOf(cell) + ": " + cell.status() + ": " + cell.reason());
      }
    }
    return lines;
  }

  private static List<String> aboutPlan(ReportedSet set, List<CellRuns> cells) {
    List<String> warnings = new ArrayList<>();
    int promised = set.results().promisedRuns();
    if (set.results().runs().size() < promised) {
      warnings.add(
          "Runs are missing: meta.json says that %d were made, and raw.jsonl has %d."
              .formatted(promised, set.results().runs().size()));
    } else if (set.isPartial()) {
      long begun = cells.stream().filter(CellRuns::wasRun).count();
      warnings.add(
          "Partial results: the plan was not finished ("
              + Units.counted(set.results().runs().size(), "run")
              + " in "
              + begun
              + " of "
              + Units.counted(cells.size(), set.isSuite() ? "benchmark" : "cell")
              + "). run.java --resume completes it.");
    }
    if (set.isSmoke()) {
      warnings.add(
          "The smoke profile shows what works, and no speeds. To measure, leave out --profile"
              + " smoke.");
    }
    if (set.meta().map(Meta::machine).filter(machine -> !machine.pinned()).isPresent()) {
      warnings.add(
          "Runs were not pinned to CPUs: the thread count set only the number of workers.");
    }
    return warnings;
  }
}
