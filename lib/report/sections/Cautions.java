package lib.report.sections;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Meta;
import lib.results.Status;
import lib.results.TaskMemory;
import lib.stats.Sample;

/** What a reader must know before trusting the numbers. */
public final class Cautions {
  private Cautions() {}

  /** What undermines each set, gravest first. */
  public static List<String> warnings(ReportModel model) {
    List<String> warnings = new ArrayList<>();
    for (ReportedSet set : model.sets()) {
      List<CellRuns> cells = model.cells(set);
      List<String> own = new ArrayList<>(aboutPlan(set, cells));
      own.addAll(aboutCells(set, cells));
      set.meta().ifPresent(meta -> own.addAll(meta.warnings()));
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

  /** The machine's noise, in a line for each set that has any to tell of. */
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
        parts.add("A cell's runs typically vary by " + Math.round(spreads.median()) + "%.");
      }
      long runs = cells.stream().mapToLong(cell -> cell.samples().size()).sum();
      String ofAll = " of " + Units.counted(runs, "run") + ", which are kept.";
      long disturbed = cells.stream().mapToLong(CellRuns::disturbedRuns).sum();
      if (disturbed > 0) {
        parts.add("Other load disturbed " + disturbed + ofAll);
      }
      long unsettled = cells.stream().mapToLong(CellRuns::unsettledRuns).sum();
      if (unsettled > 0) {
        parts.add("Warm-up did not settle in " + unsettled + ofAll);
      }
      if (!parts.isEmpty()) {
        lines.add(set.says(String.join(" ", parts)));
      }
    }
    return lines;
  }

  /** What the tuned implementations give up. */
  public static List<String> costs(ReportModel model) {
    return model.contenders().stream()
        .flatMap(one -> Glossary.cost(one).stream())
        .distinct()
        .toList();
  }

  /** How to read the tables of this report. */
  public static List<String> notes(ReportModel model) {
    List<String> notes = new ArrayList<>();
    if (model.cases().stream().anyMatch(ofCase -> ofCase.rowMeasures().size() > 1)) {
      notes.add(
          "A JVM's resident memory says little below "
              + Units.size(TaskMemory.LEAST_FOR_JVM_RESIDENT)
              + " tasks, or where it grew by much less than the live heap, and only Linux reports"
              + " it. There the live heap has a row of its own, and the case has no winner. OS"
              + " threads are never shown by their heap.");
    }
    for (ReportedSet set : model.sets()) {
      set.meta().ifPresent(meta -> meta.notes().forEach(note -> notes.add(set.says(note))));
    }
    return notes;
  }

  /** A line for each cell that fits the filter, with its status and reason. */
  public static List<String> reasons(ReportModel model, Predicate<CellRuns> filter) {
    List<String> lines = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (CellRuns cell : ofCase.cells().stream().filter(filter).toList()) {
        String threads = Units.counted(cell.cell().threads(), "thread");
        String where = ofCase.name() + ", " + cell.contender().label() + ", " + threads;
        lines.add(where + ": " + cell.status() + ": " + cell.reason());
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
              + Units.counted(cells.size(), "cell")
              + "). run.java --resume completes it.");
    }
    if (set.isSmoke()) {
      warnings.add(
          "Smoke profile: tiny sizes and one cold pass, not for quoting."
              + " For a real answer, run ./jbang run.java --profile quick");
    }
    if (set.meta().map(Meta::machine).filter(machine -> !machine.pinned()).isPresent()) {
      warnings.add(
          "Runs were not pinned to CPUs: the thread count set only the number of workers.");
    }
    return warnings;
  }

  private static List<String> aboutCells(ReportedSet set, List<CellRuns> cells) {
    List<String> warnings = new ArrayList<>();
    long failed = cells.stream().filter(CellRuns::failed).count();
    if (failed > 0) {
      warnings.add(Units.counted(failed, "cell") + " failed, and took no part in any ranking.");
    }
    long few =
        cells.stream()
            .filter(cell -> cell.is(Status.OK) && !cell.sample(CommonMeasure.RATE).hasInterval())
            .count();
    if (few > 0 && !set.isSmoke()) {
      warnings.add(
          "Fewer than "
              + Sample.LEAST_FOR_INTERVAL
              + " runs in "
              + Units.counted(few, "cell")
              + ": their medians have no interval.");
    }
    cells.stream()
        .flatMap(cell -> cell.cautioned().stream())
        .collect(
            groupingBy(
                metric -> Objects.requireNonNull(metric.caution()).text(),
                TreeMap::new,
                counting()))
        .forEach(
            (text, count) ->
                warnings.add("In " + Units.counted(count, "cell") + ": " + text + "."));
    return warnings;
  }
}
