package lib.runner.plan;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Tier;
import lib.runner.build.store.Home;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Names;
import org.apache.commons.lang3.StringUtils;

/**
 * The cases and implementations that the flags choose. Each has at least one of the other.
 *
 * @param notes what was left out, and why
 */
public record Selection(
    List<FamilyCase> cases, List<Implementation> implementations, List<String> notes) {

  /** What is named, and otherwise the profile's cases, with all who may be measured in them. */
  static Selection toMeasure(Catalog catalog, Choice choice, ProfileTable table, Home home) {
    Selection all = named(catalog, choice, found(catalog, table.implementations()));
    if (!choice.workloads.isEmpty()) {
      return all.notingIdle(choice);
    }
    List<FamilyCase> usual = all.cases.stream().filter(one -> !one.family().byNameOnly()).toList();
    List<FamilyCase> wanted = usual.isEmpty() ? all.cases : usual;
    // With --classpath, it is the families of the user's own scripts that are meant.
    List<Implementation> own =
        all.implementations.stream()
            .filter(
                one ->
                    !choice.classPath.isEmpty()
                        && home.overlay().isPresent()
                        && Variants.isUsers(one, home))
            .toList();
    // If the named implementations have none of the profile's cases, all of theirs are meant.
    List<FamilyCase> cases =
        Stream.of(paired(wanted, own).cases, wanted.stream().filter(table::has).toList())
            .filter(found -> !found.isEmpty())
            .findFirst()
            .orElse(wanted);
    return paired(cases, all.implementations).notingIdle(choice);
  }

  /** Those of stored cells, as far as they still exist. A variant is chosen through its base. */
  static Selection of(List<Cell> cells, Catalog shipped, Choice choice) {
    Catalog catalog = shipped.with(choice.externalPrograms());
    Set<String> cases = cells.stream().map(Cell::workload).collect(toSet());
    List<String> names =
        cells.stream()
            .map(Cell::impl)
            .flatMap(name -> Stream.of(name, StringUtils.substringBeforeLast(name, "+")))
            .distinct()
            .toList();
    return paired(
        catalog.cases().stream().filter(one -> cases.contains(one.name())).toList(),
        found(catalog, names));
  }

  /** A checkout may lack a peer or a script that a list names. */
  private static List<Implementation> found(Catalog catalog, List<String> names) {
    return names.stream()
        .flatMap(name -> catalog.implementationsIfNamed(name).stream())
        .distinct()
        .toList();
  }

  /** What is named, and otherwise everything, with each tweak by itself as well. */
  public static Selection toVerify(Catalog shipped, Choice choice) {
    Selection named = named(shipped, choice, shipped.singleTweaks());
    Selection chosen =
        paired(
            named.cases.stream().filter(w -> !w.family().probes().isEmpty()).toList(),
            named.implementations);
    if (chosen.cases.isEmpty()) {
      throw new BadInput("--verify checks channels, selects and locks, and none is chosen");
    }
    return chosen.notingIdle(choice);
  }

  /** Those of a catalog that has no cases yet, with their variants. */
  public static List<Implementation> implementations(Catalog catalog, Options options, Home home)
      throws IOException {
    return Variants.addedTo(
            new Selection(List.of(), asked(catalog, options.choice, List.of()).toList(), List.of()),
            options,
            catalog,
            home)
        .implementations;
  }

  private static Stream<Implementation> asked(
      Catalog catalog, Choice choice, List<Implementation> additions) {
    return choice.impls.isEmpty()
        ? Stream.concat(catalog.implementations().stream(), additions.stream())
        : choice.impls.stream().flatMap(name -> catalog.implementationsNamed(name).stream());
  }

  /** What is named, and otherwise everything. */
  public static Selection named(Catalog shipped, Choice choice, Home home) throws IOException {
    return named(
        shipped, choice, found(shipped, ProfileTable.of(Profile.ALL, home).implementations()));
  }

  private static Selection named(Catalog shipped, Choice choice, List<Implementation> additions) {
    Catalog catalog = shipped.with(choice.externalPrograms());
    List<FamilyCase> cases =
        choice.workloads.isEmpty()
            ? catalog.cases()
            : choice.workloads.stream()
                .flatMap(name -> catalog.casesNamed(name).stream())
                .distinct()
                .toList();
    Stream<Implementation> external =
        catalog.implementations().stream().filter(i -> i.tier() == Tier.EXTERNAL);
    List<Implementation> implementations =
        Stream.concat(asked(catalog, choice, additions), external).distinct().toList();
    Selection selection = paired(cases, implementations);
    if (selection.cases.isEmpty()) {
      throw new BadInput(
          "none of %s implements any of %s (--list shows who implements what)"
              .formatted(
                  names(implementations),
                  String.join(", ", cases.stream().map(FamilyCase::name).toList())));
    }
    return selection;
  }

  public List<Implementation> implementationsOf(FamilyCase ofCase) {
    return implementations.stream().filter(i -> i.family().equals(ofCase.familyName())).toList();
  }

  /** With a note for each name in {@code --impls} that has nothing to do. */
  private Selection notingIdle(Choice choice) {
    List<String> idle =
        choice.impls.stream()
            .map(Names::fold)
            .filter(name -> implementations.stream().noneMatch(i -> Names.matches(name, i.name())))
            .map(name -> "left out " + name + ": it implements none of the chosen cases")
            .toList();
    return new Selection(cases, implementations, idle);
  }

  public Selection only(Predicate<Implementation> kept) {
    Selection rest = paired(cases, implementations.stream().filter(kept).toList());
    return new Selection(rest.cases, rest.implementations, notes);
  }

  private static Selection paired(List<FamilyCase> cases, List<Implementation> implementations) {
    Set<String> withCases = cases.stream().map(FamilyCase::familyName).collect(toSet());
    Set<String> implemented = implementations.stream().map(Implementation::family).collect(toSet());
    return new Selection(
        cases.stream().filter(w -> implemented.contains(w.familyName())).toList(),
        implementations.stream().filter(i -> withCases.contains(i.family())).toList(),
        List.of());
  }

  static String names(List<Implementation> implementations) {
    return String.join(", ", implementations.stream().map(i -> i.name()).distinct().toList());
  }
}
