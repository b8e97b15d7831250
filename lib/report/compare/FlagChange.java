package lib.report.compare;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Pair;

/** How the flags that two JVMs reported differ, which can be more than was asked for. */
public record FlagChange(List<String> gained, List<String> lost) {
  /** Empty if they are the same, or if either side's were not stored. */
  public static Optional<FlagChange> of(Pair pair) {
    return flagsOf(pair.cell())
        .flatMap(
            now ->
                flagsOf(pair.base())
                    .map(was -> new FlagChange(without(now, was), without(was, now))))
        .filter(change -> !change.gained.isEmpty() || !change.lost.isEmpty());
  }

  /** Such as {@code -Xms64m in place of -Xms1g}. */
  public String text() {
    String more = String.join(" ", gained);
    String less = String.join(" ", lost);
    if (gained.isEmpty()) {
      return "no " + less;
    }
    return lost.isEmpty() ? more + " as well" : more + " in place of " + less;
  }

  private static Optional<List<String>> flagsOf(CellRuns cell) {
    return cell.samples().stream()
        .flatMap(run -> Stream.ofNullable(run.setup()))
        .flatMap(setup -> Stream.ofNullable(setup.jvmFlags()))
        .findFirst();
  }

  private static List<String> without(List<String> flags, List<String> others) {
    return flags.stream().filter(flag -> !others.contains(flag)).toList();
  }
}
