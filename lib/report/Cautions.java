package lib.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import lib.results.Meta;
import lib.results.Status;
import lib.stats.Sample;

/** What a reader must know before trusting the numbers. */
final class Cautions {
  private Cautions() {}

  /** What undermines each set, gravest first. */
  static List<String> warnings(Study study) {
    List<String> warnings = new ArrayList<>();
    for (Origin origin : study.origins()) {
      List<Measured> cells = study.cells(origin);
      List<String> own = new ArrayList<>(aboutPlan(origin, cells));
      own.addAll(aboutCells(origin, cells));
      origin.meta().ifPresent(meta -> own.addAll(meta.warnings()));
      own.addAll(origin.set().warnings());
      own.forEach(warning -> warnings.add(origin.says(warning)));
    }
    if (study.origins().size() > 1) {
      warnings.add(
          "These sets were measured apart, so drift or the machine can pose as a difference."
              + " Winners and ratios are within each set.");
    }
    return warnings;
  }

  /** How to read the tables of this study. */
  static List<String> notes(Study study) {
    List<String> notes = new ArrayList<>();
    if (study.contenders().stream().anyMatch(Contender::isFibers)) {
      notes.add(
          "fibers is no drop-in for virtual threads: it rests on an internal JDK API, and gives"
              + " up preemption and blocking I/O.");
    }
    if (study.contests().stream()
        .anyMatch(c -> c.cells().stream().anyMatch(c::hasOnlyHeapFigure))) {
      notes.add(
          "Below "
              + Units.size(Contest.LEAST_FOR_JVM_RESIDENT)
              + " tasks, or where it grew by much less than the live heap, a JVM's resident memory"
              + " says little, so such a row shows its live heap,"
              + " which leaves out native stacks, and has no winner.");
    }
    for (Origin origin : study.origins()) {
      origin.meta().ifPresent(meta -> meta.notes().forEach(note -> notes.add(origin.says(note))));
    }
    return notes;
  }

  /** A line for each cell that fits the filter, with its status and reason. */
  static List<String> reasons(Study study, Predicate<Measured> filter) {
    List<String> lines = new ArrayList<>();
    for (Topic topic : study.topics()) {
      for (Measured cell : topic.cells().stream().filter(filter).toList()) {
        String threads = Units.counted(cell.cell().threads(), "thread");
        String where = topic.name() + ", " + cell.contender().label() + ", " + threads;
        lines.add(where + ": " + cell.status() + ": " + cell.reason());
      }
    }
    return lines;
  }

  private static List<String> aboutPlan(Origin origin, List<Measured> cells) {
    List<String> warnings = new ArrayList<>();
    if (origin.isPartial()) {
      long begun = cells.stream().filter(Measured::wasRun).count();
      warnings.add(
          "Partial results: the plan was not finished ("
              + Units.counted(origin.set().runs().size(), "run")
              + " in "
              + begun
              + " of "
              + Units.counted(cells.size(), "cell")
              + "). run.java --resume completes it.");
    }
    if (origin.isSmoke()) {
      warnings.add(
          "Smoke profile: tiny sizes and one cold pass, not for quoting."
              + " For a real answer, run ./jbang run.java --profile quick");
    }
    if (origin.meta().map(Meta::machine).filter(machine -> !machine.pinned()).isPresent()) {
      warnings.add(
          "Runs were not pinned to CPUs: the thread count set only the number of workers.");
    }
    return warnings;
  }

  private static List<String> aboutCells(Origin origin, List<Measured> cells) {
    List<String> warnings = new ArrayList<>();
    long failed = cells.stream().filter(Measured::failed).count();
    if (failed > 0) {
      warnings.add(Units.counted(failed, "cell") + " failed, and took no part in any ranking.");
    }
    long few =
        cells.stream()
            .filter(cell -> cell.is(Status.OK) && !cell.sample(Metric.RATE).hasInterval())
            .count();
    if (few > 0 && !origin.isSmoke()) {
      warnings.add(
          "Fewer than "
              + Sample.LEAST_FOR_INTERVAL
              + " runs in "
              + Units.counted(few, "cell")
              + ": no interval there, and no winner.");
    }
    long runs = cells.stream().mapToLong(cell -> cell.samples().size()).sum();
    String ofAll = " of " + Units.counted(runs, "run") + ", which are kept.";
    long disturbed = cells.stream().mapToLong(Measured::disturbedRuns).sum();
    if (disturbed > 0) {
      warnings.add("Other load disturbed " + disturbed + ofAll);
    }
    long unsettled = cells.stream().mapToLong(Measured::unsettledRuns).sum();
    if (unsettled > 0) {
      warnings.add("Warm-up did not settle in " + unsettled + ofAll);
    }
    long overloaded = cells.stream().filter(cell -> cell.sample(Metric.UNSENT).max() > 0).count();
    if (overloaded > 0) {
      warnings.add(
          "The generator gave up on messages in "
              + Units.counted(overloaded, "cell")
              + ", so the latencies there are lower bounds. Lower the rate.");
    }
    return warnings;
  }
}
