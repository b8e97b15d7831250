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
import lib.report.model.Contender;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Meta;
import lib.results.Status;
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

  /** How to read the tables of this report. */
  public static List<String> notes(ReportModel model) {
    List<String> notes = new ArrayList<>();
    if (model.contenders().stream().anyMatch(Contender::isFibers)) {
      notes.add(
          "fibers is no drop-in for virtual threads: it rests on an internal JDK API, and gives"
              + " up preemption and blocking I/O.");
    }
    if (model.rankings().stream()
        .anyMatch(c -> c.cells().stream().anyMatch(c::hasOnlyHeapFigure))) {
      notes.add(
          "Below "
              + Units.size(Ranking.LEAST_FOR_JVM_RESIDENT)
              + " tasks, or where it grew by much less than the live heap, a JVM's resident memory"
              + " says little, so such a row shows its live heap,"
              + " which leaves out native stacks, and has no winner.");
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
    if (set.isPartial()) {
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
              + ": no interval there, and no winner.");
    }
    long runs = cells.stream().mapToLong(cell -> cell.samples().size()).sum();
    String ofAll = " of " + Units.counted(runs, "run") + ", which are kept.";
    long disturbed = cells.stream().mapToLong(CellRuns::disturbedRuns).sum();
    if (disturbed > 0) {
      warnings.add("Other load disturbed " + disturbed + ofAll);
    }
    long unsettled = cells.stream().mapToLong(CellRuns::unsettledRuns).sum();
    if (unsettled > 0) {
      warnings.add("Warm-up did not settle in " + unsettled + ofAll);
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
