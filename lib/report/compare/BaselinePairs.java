package lib.report.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.results.Cell;

/** Finds each cell's counterpart in a baseline. */
final class BaselinePairs {
  private BaselinePairs() {}

  /** The baseline's cell for each of these that has one. They are all of one result set. */
  static Map<CellRuns, CellRuns> of(List<CellRuns> cells, List<CellRuns> baseline) {
    Map<List<?>, List<CellRuns>> old =
        baseline.stream().collect(groupingBy(BaselinePairs::roughKey));
    Map<CellRuns, CellRuns> pairs = new HashMap<>();
    cells.stream()
        .collect(groupingBy(BaselinePairs::roughKey))
        .forEach(
            (key, alike) -> {
              for (CellRuns cell : alike) {
                List<CellRuns> bases = matching(cell, old.getOrDefault(key, List.of()));
                if (!bases.isEmpty()) {
                  onlyAmong(cell, matching(bases.getFirst(), alike), bases)
                      .ifPresent(base -> pairs.put(cell, base));
                }
              }
            });
    return pairs;
  }

  /** Equal for all cells that may match. For any but a benchmark, it is all that has to. */
  private static List<?> roughKey(CellRuns runs) {
    Cell cell = runs.cell();
    return runs.identity()
        .<List<?>>map(
            one -> List.of(one.score().benchmark().shortName(), cell.impl(), cell.params()))
        .orElse(List.of(cell));
  }

  private static List<CellRuns> matching(CellRuns cell, List<CellRuns> others) {
    return others.stream()
        .filter(
            other ->
                cell.identity()
                    .map(one -> one.matches(other.identity().orElseThrow()))
                    .orElse(true))
        .toList();
  }

  /** Repeats of one benchmark are told apart by the settings that differ within either side. */
  private static Optional<CellRuns> onlyAmong(
      CellRuns cell, List<CellRuns> repeats, List<CellRuns> bases) {
    Set<String> telling = new HashSet<>(varyingIn(repeats));
    telling.addAll(varyingIn(bases));
    Function<CellRuns, Set<String>> setting =
        one -> settingsOf(one).filter(telling::contains).collect(toSet());
    Predicate<CellRuns> isAlike = other -> setting.apply(other).equals(setting.apply(cell));
    List<CellRuns> found = bases.stream().filter(isAlike).toList();
    return found.size() == 1 && repeats.stream().filter(isAlike).count() == 1
        ? Optional.of(found.getFirst())
        : Optional.empty();
  }

  private static List<String> varyingIn(List<CellRuns> repeats) {
    return repeats.stream()
        .flatMap(BaselinePairs::settingsOf)
        .filter(
            setting -> !repeats.stream().allMatch(one -> settingsOf(one).anyMatch(setting::equals)))
        .toList();
  }

  private static Stream<String> settingsOf(CellRuns cell) {
    return Stream.concat(
        Stream.of(cell.cell().threads() + " CPUs"),
        cell.identity().stream().flatMap(one -> one.score().benchmark().flags().stream()));
  }
}
