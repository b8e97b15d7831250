package lib.flame;

import java.util.List;
import lib.results.Cell;
import lib.results.Status;

/**
 * The result of profiling one cell.
 *
 * @param file the graph's name, if the status is ok
 * @param reason why there is no graph, if the status is not ok
 */
public record Flame(
    Cell cell, String label, Status status, String reason, String file, List<Stacks.Hot> hottest) {

  static Flame none(Cell cell, String label, Status status, String reason) {
    return new Flame(cell, label, status, reason, "", List.of());
  }
}
