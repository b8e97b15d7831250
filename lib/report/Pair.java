package lib.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Status;
import lib.stats.Sample;
import lib.stats.Shift;

/**
 * A cell and the one that it is compared with: its base, or the same cell in a baseline.
 *
 * @param baseName what the reports call that one
 */
record Pair(Topic topic, Metric figure, Measured cell, Measured base, String baseName) {
  static List<Pair> ofVariants(Study study) {
    List<Pair> pairs = new ArrayList<>();
    for (Topic topic : study.topics()) {
      for (Contest contest : topic.contests()) {
        for (Measured cell : contest.cells()) {
          contest.cells().stream()
              .filter(other -> cell.contender().base().equals(Optional.of(other.cell().impl())))
              .forEach(
                  base ->
                      pairs.add(
                          new Pair(
                              topic,
                              contest.figureOf(cell, base),
                              cell,
                              base,
                              base.cell().impl())));
        }
      }
    }
    return pairs;
  }

  static List<Pair> against(Origin baseline, List<Measured> before, Study study) {
    Map<Cell, Measured> byCell = new HashMap<>();
    before.forEach(cell -> byCell.put(cell.cell(), cell));
    List<Pair> pairs = new ArrayList<>();
    for (Topic topic : study.topics()) {
      for (Contest contest : topic.contests()) {
        for (Measured cell : contest.cells()) {
          Measured base = byCell.get(cell.cell());
          if (base != null) {
            pairs.add(
                new Pair(topic, contest.figureOf(cell, base), cell, base, baseline.set().name()));
          }
        }
      }
    }
    return pairs;
  }

  /** A base that did not work has nothing to compare with. */
  boolean hasWorkingBase() {
    return base.is(Status.OK);
  }

  /** Whether it failed or was skipped where its base works. */
  boolean isBroken() {
    return cell.wasRun() && !cell.is(Status.OK);
  }

  Shift shift() {
    if (Math.max(cell.samples().size(), base.samples().size()) > Shift.MOST_RUNS) {
      throw new BadInput(
          label() + " has over " + Shift.MOST_RUNS + " runs, the most that are compared");
    }
    return Shift.of(
        isBroken() ? Sample.of() : cell.sample(figure), base.sample(figure), figure.better());
  }

  String label() {
    return topic.name()
        + ", "
        + cell.contender().label()
        + ", "
        + Units.counted(cell.cell().threads(), "thread");
  }
}
