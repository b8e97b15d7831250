package lib.runner.catalog;

import lib.harness.Counts;
import lib.results.BadInput;

/** What a live task holds, for estimating whether a size fits the machine. */
public record TaskCost(long bytes, boolean osThread) {
  /** A little more than a goroutine, the largest of the lightweight tasks. */
  public static final TaskCost DEFAULT = new TaskCost(3_000, false);

  /** The touched part of a thread's stack, and the kernel's and runtime's records of it. */
  public static final TaskCost OS_THREAD = new TaskCost(100_000, true);

  static TaskCost parse(String text, String where) {
    if (text.equals("os-thread")) {
      return OS_THREAD;
    }
    String problem = where + ": a task's cost is bytes or 'os-thread', not '" + text + "'";
    return new TaskCost(Counts.parse(text).orElseThrow(() -> new BadInput(problem)), false);
  }
}
