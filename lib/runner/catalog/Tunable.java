package lib.runner.catalog;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import lib.results.Tier;

/**
 * The tweaks that can be added to an implementation, as {@code BASE+TWEAK}, in one family.
 *
 * @param programFor the program that runs a given subset of them
 */
record Tunable(
    String base,
    String family,
    List<String> tweaks,
    TaskCost task,
    Function<List<String>, Program> programFor) {

  /** The base with those of the wanted tweaks that apply here, or nothing if none does. */
  Optional<Implementation> with(String name, Collection<String> wanted) {
    List<String> applied = tweaks.stream().filter(wanted::contains).toList();
    if (applied.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Implementation(name, family, Tier.TUNED, programFor.apply(applied), applied, task));
  }
}
