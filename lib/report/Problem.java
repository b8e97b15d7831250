package lib.report;

import java.util.Map;
import lib.results.Cell;

/** A case at one size and parameters. Only cells of the same problem are ever compared. */
record Problem(String workload, long size, Map<String, String> params) {
  static Problem of(Cell cell) {
    return new Problem(cell.workload(), cell.size(), cell.params());
  }
}
