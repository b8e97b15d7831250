package lib.runner.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lib.results.Cell;
import lib.results.Suite;
import lib.runner.catalog.Implementation;

/**
 * Which of a suite's trials are measured, where a variant and its base may lack each other's
 * benchmarks, or run the same code in them.
 */
record Upkeep(List<Trial> measured, List<Suite.Unmatched> unmatched) {
  static Upkeep among(List<Trial> trials, List<Implementation> all, Set<Cell> untouched) {
    List<Implementation> variants = all.stream().filter(one -> one.change().isPresent()).toList();
    Set<Trial> needed = new HashSet<>();
    List<Suite.Unmatched> unmatched = new ArrayList<>();
    for (List<Trial> rivals : Plan.rivalsAmong(trials)) {
      for (Implementation variant : variants) {
        Cell cell = rivals.getFirst().cell().on(variant.name());
        List<Trial> sides =
            rivals.stream()
                .filter(
                    one ->
                        one.cell().equals(cell)
                            || variant.base().equals(Optional.of(one.cell().impl())))
                .toList();
        Optional<Suite.Reason> reason =
            Optional.of(Suite.Reason.UNTOUCHED).filter(_ -> untouched.contains(cell));
        if (sides.size() == 1) {
          boolean isNewer =
              sides.getFirst().cell().equals(cell) != variant.change().orElseThrow().isOlder();
          reason = Optional.of(isNewer ? Suite.Reason.ADDED : Suite.Reason.REMOVED);
        }
        reason.ifPresent(
            why ->
                unmatched.add(
                    new Suite.Unmatched(
                        cell, sides.getFirst().fork().orElseThrow().benchmark(), why)));
        if (reason.orElse(Suite.Reason.ADDED) == Suite.Reason.ADDED) {
          needed.addAll(sides);
        }
      }
    }
    return new Upkeep(
        trials.stream().filter(trial -> variants.isEmpty() || needed.contains(trial)).toList(),
        unmatched);
  }
}
