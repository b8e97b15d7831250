package lib.runner.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.results.BadInput;

/** All cases and implementations, and their lookup by the names that users type. */
public final class Catalog {
  private final List<FamilyCase> cases;
  private final List<Implementation> implementations;
  private final List<Tunable> tunables;

  Catalog(List<FamilyCase> cases, List<Implementation> implementations, List<Tunable> tunables) {
    this.cases = List.copyOf(cases);
    this.implementations = List.copyOf(implementations);
    this.tunables = List.copyOf(tunables);
  }

  /** This catalog plus the programs of {@code --external}, each added to every family. */
  public Catalog with(List<Program.External> externals) {
    Set<String> taken = new LinkedHashSet<>();
    implementationNames().forEach(name -> taken.add(Names.fold(name)));
    for (Program.External external : externals) {
      if (!taken.add(Names.fold(external.name()))) {
        throw new BadInput("--external: the name '" + external.name() + "' is already taken");
      }
    }
    List<String> families = cases.stream().map(FamilyCase::familyName).distinct().toList();
    Stream<Implementation> added =
        externals.stream()
            .flatMap(external -> families.stream().map(f -> Implementation.of(external, f)));
    return new Catalog(cases, Stream.concat(implementations.stream(), added).toList(), tunables);
  }

  /** With these cases in place of its own, and the implementations of one family. */
  public Catalog narrowedTo(String family, List<FamilyCase> others) {
    List<Implementation> ofFamily =
        implementations.stream().filter(one -> one.family().equals(family)).toList();
    return new Catalog(others, ofFamily, List.of());
  }

  public List<FamilyCase> cases() {
    return cases;
  }

  public List<Implementation> implementations() {
    return implementations;
  }

  /** Every {@code BASE+TWEAK} with one tweak that is not already an implementation. */
  public List<Implementation> singleTweaks() {
    List<String> known = implementationNames();
    return tunables.stream()
        .flatMap(
            t -> t.tweaks().stream().map(tweak -> t.with(t.base() + "+" + tweak, Set.of(tweak))))
        .flatMap(implementation -> implementation.stream())
        .filter(implementation -> !known.contains(implementation.name()))
        .toList();
  }

  /** The cases that a case's name, a family's name or a glob stands for. */
  public List<FamilyCase> casesNamed(String typed) {
    boolean meansCase =
        !Names.isGlob(typed) && cases.stream().anyMatch(w -> Names.matches(typed, w.name()));
    List<FamilyCase> found =
        cases.stream()
            .filter(
                ofCase ->
                    Names.matches(typed, ofCase.name())
                        || (!meansCase && Names.matches(typed, ofCase.familyName())))
            .toList();
    if (found.isEmpty()) {
      List<String> known =
          cases.stream().flatMap(w -> Stream.of(w.name(), w.familyName())).toList();
      throw Names.unknown("case or family", typed, known);
    }
    // A glob skips the families that run only when named, unless it matches nothing else.
    List<FamilyCase> usual = found.stream().filter(w -> !w.family().byNameOnly()).toList();
    return usual.isEmpty() ? found : usual;
  }

  /** What a name, a glob or {@code BASE+TWEAK+TWEAK} stands for, in each family that has it. */
  public List<Implementation> implementationsNamed(String typed) {
    List<Implementation> found =
        implementations.stream().filter(known -> Names.matches(typed, known.name())).toList();
    if (!found.isEmpty()) {
      return found;
    }
    List<Implementation> bare = onJvmDefaults(typed);
    if (!bare.isEmpty()) {
      return bare;
    }
    List<String> parts = Stream.of(typed.split("\\+", -1)).map(Names::fold).distinct().toList();
    Optional<JvmTweak> last =
        parts.stream()
            .skip(1)
            .flatMap(part -> JvmTweak.named(part).stream())
            .max(Comparator.naturalOrder());
    if (last.isPresent()) {
      return with(last.get(), parts);
    }
    List<Tunable> ofBase =
        tunables.stream().filter(tunable -> tunable.base().equals(parts.getFirst())).toList();
    List<String> offered = ofBase.stream().flatMap(t -> t.tweaks().stream()).distinct().toList();
    List<String> wanted = parts.subList(1, parts.size());
    if (wanted.isEmpty() || offered.isEmpty()) {
      throw Names.unknown("implementation", typed, implementationNames());
    }
    for (String tweak : wanted) {
      if (!offered.contains(tweak)) {
        throw new BadInput(
            "%s has no tweak '%s'; it has %s"
                .formatted(parts.getFirst(), tweak, String.join(", ", offered)));
      }
    }
    String name = String.join("+", parts);
    return ofBase.stream().flatMap(tunable -> tunable.with(name, wanted).stream()).toList();
  }

  /** The same, but none for a name that is unknown. */
  public List<Implementation> implementationsIfNamed(String typed) {
    try {
      return implementationsNamed(typed);
    } catch (BadInput unknown) {
      return List.of();
    }
  }

  private List<Implementation> with(JvmTweak tweak, List<String> parts) {
    String rest =
        String.join("+", parts.stream().filter(one -> !one.equals(tweak.toString())).toList());
    List<Implementation> tweaked =
        implementationsNamed(rest).stream().flatMap(script -> script.with(tweak).stream()).toList();
    if (tweaked.isEmpty()) {
      throw new BadInput(tweak + " is a flag of the JVM, which " + rest + " cannot have");
    }
    return tweaked;
  }

  /** What {@code SCRIPT+defaults} stands for. Globs do not match these. */
  private List<Implementation> onJvmDefaults(String typed) {
    return implementations.stream()
        .flatMap(script -> script.onJvmDefaults().stream())
        .filter(bare -> Names.fold(bare.name()).equals(Names.fold(typed)))
        .toList();
  }

  /** Lists all implementations, so that a report can tell a deleted one from one not chosen. */
  public Map<String, List<String>> namesByFamily() {
    return implementations.stream()
        .collect(
            groupingBy(
                Implementation::family,
                TreeMap::new,
                Collectors.mapping(Implementation::name, toList())));
  }

  private List<String> implementationNames() {
    return implementations.stream().map(Implementation::name).distinct().toList();
  }
}
