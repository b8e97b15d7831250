package lib.report.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.results.Cell;
import lib.results.Status;
import lib.stats.Shift;

/**
 * A cell and the one that it is compared with: its base, or the same cell in a baseline.
 *
 * @param baseName what the reports call that one
 */
public record Pair(
    CaseResults ofCase, Measure figure, CellRuns cell, CellRuns base, String baseName) {
  public static List<Pair> ofVariants(ReportModel model) {
    List<Pair> pairs = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (Ranking ranking : ofCase.rankings()) {
        for (CellRuns cell : ranking.cells()) {
          ranking.cells().stream()
              .filter(other -> cell.contender().base().equals(Optional.of(other.cell().impl())))
              .forEach(
                  base ->
                      pairs.add(
                          new Pair(
                              ofCase,
                              ranking.figureOf(cell, base),
                              cell,
                              base,
                              base.cell().impl())));
        }
      }
    }
    return pairs;
  }

  public static List<Pair> against(ReportedSet baseline, List<CellRuns> before, ReportModel model) {
    Map<Cell, CellRuns> byCell = new HashMap<>();
    before.forEach(cell -> byCell.put(cell.cell(), cell));
    List<Pair> pairs = new ArrayList<>();
    for (CaseResults ofCase : model.cases()) {
      for (Ranking ranking : ofCase.rankings()) {
        for (CellRuns cell : ranking.cells()) {
          CellRuns base = byCell.get(cell.cell());
          if (base != null) {
            pairs.add(
                new Pair(
                    ofCase, ranking.figureOf(cell, base), cell, base, baseline.results().name()));
          }
        }
      }
    }
    return pairs;
  }

  /** A base that did not work has nothing to compare with. */
  public boolean hasWorkingBase() {
    return base.is(Status.OK);
  }

  /** Whether it failed or was skipped where its base works. */
  public boolean isBroken() {
    return cell.wasRun() && !cell.is(Status.OK);
  }

  /** Whether a side was timed with no warm-up. The memory of OS threads is weighed without any. */
  public boolean isCold() {
    boolean weighsThreads =
        ofCase.figure() == CommonMeasure.BYTES_PER_TASK && cell.contender().usesOsThreads();
    return !isBroken() && !weighsThreads && (cell.isCold() || base.isCold());
  }

  public boolean hasTooManyRuns() {
    return Math.max(cell.samples().size(), base.samples().size()) > Shift.MOST_RUNS;
  }

  public String label() {
    return labelOf(ofCase, cell);
  }

  public static String labelOf(CaseResults ofCase, CellRuns cell) {
    return ofCase.name()
        + ", "
        + cell.contender().label()
        + ", "
        + Units.counted(cell.cell().threads(), "thread");
  }
}
