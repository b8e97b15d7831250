package lib.report.compare;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Pair;

/** Describes how two JVMs' reported flags differ, which can go beyond what a variant asked for. */
public final class FlagChange {
  private FlagChange() {}

  /** A sentence, or empty if the flags are the same or either side's were not stored. */
  public static Optional<String> describe(Pair pair) {
    return flagsOf(pair.cell())
        .flatMap(now -> flagsOf(pair.base()).flatMap(was -> change(was, now)))
        .map(change -> "The JVM of " + pair.cell().contender().label() + " had " + change + ".");
  }

  /** Such as {@code -Xms64m in place of -Xms1g}. */
  private static Optional<String> change(List<String> was, List<String> now) {
    String gained = without(now, was);
    String lost = without(was, now);
    if (gained.isEmpty()) {
      return lost.isEmpty() ? Optional.empty() : Optional.of("no " + lost);
    }
    return Optional.of(gained + (lost.isEmpty() ? " as well" : " in place of " + lost));
  }

  private static Optional<List<String>> flagsOf(CellRuns cell) {
    return cell.samples().stream()
        .flatMap(run -> Stream.ofNullable(run.setup()))
        .flatMap(setup -> Stream.ofNullable(setup.jvmFlags()))
        .findFirst();
  }

  private static String without(List<String> flags, List<String> others) {
    return flags.stream().filter(flag -> !others.contains(flag)).collect(joining(" "));
  }
}
