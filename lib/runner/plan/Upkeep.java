package lib.runner.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lib.results.Benchmark;
import lib.results.Cell;
import lib.results.Suite;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;

/**
 * Who measures some work, where a variant's build may have a JMH benchmark that its base's lacks,
 * or the other way round.
 *
 * @param once those of the measured that have nothing to be compared with
 */
record Upkeep(
    List<Implementation> measured, Set<Implementation> once, List<Suite.Unmatched> unmatched) {
  static Upkeep among(
      List<Implementation> all, List<Implementation> having, Cell work, FamilyCase ofCase) {
    if (having.size() == all.size()) {
      return new Upkeep(all, Set.of(), List.of());
    }
    Set<Implementation> paired = new HashSet<>();
    Set<Implementation> once = new HashSet<>();
    List<Suite.Unmatched> unmatched = new ArrayList<>();
    for (Implementation variant : all.stream().filter(one -> one.change().isPresent()).toList()) {
      List<Implementation> sides =
          having.stream()
              .filter(one -> one.equals(variant) || variant.base().equals(Optional.of(one.name())))
              .toList();
      if (sides.size() == 2) {
        paired.addAll(sides);
      } else if (sides.size() == 1) {
        Implementation only = sides.getFirst();
        boolean isAdded = only.equals(variant) != variant.change().orElseThrow().isOlder();
        Benchmark benchmark = ofCase.forkIn(only.name(), work.threads()).orElseThrow().benchmark();
        unmatched.add(
            new Suite.Unmatched(
                work.on(variant.name()),
                benchmark,
                isAdded ? Suite.Reason.ADDED : Suite.Reason.REMOVED));
        if (isAdded) {
          once.add(only);
        }
      }
    }
    once.removeAll(paired);
    return new Upkeep(
        having.stream().filter(one -> paired.contains(one) || once.contains(one)).toList(),
        once,
        unmatched);
  }
}
