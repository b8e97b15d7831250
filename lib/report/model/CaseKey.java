package lib.report.model;

import java.util.Map;
import lib.results.Cell;

/** A case at one size and parameters. Only cells of the same key are ever compared. */
public record CaseKey(String workload, long size, Map<String, String> params) {
  public static CaseKey of(Cell cell) {
    return new CaseKey(cell.workload(), cell.size(), cell.params());
  }
}
