package lib.runner.plan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.results.Tier;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Names;
import lib.runner.host.Home;

/**
 * The cases and implementations that the flags choose. Each has at least one of the other.
 *
 * @param notes what was left out, and why
 */
public record Selection(
    List<FamilyCase> cases, List<Implementation> implementations, List<String> notes) {

  /** What is named, and otherwise what the profile has. */
  static Selection toMeasure(Catalog shipped, Options options, Home home) {
    Selection all = named(shipped, options, options.profile().additionsTo(shipped));
    List<FamilyCase> wanted =
        all.cases.stream()
            .filter(w -> !options.workloads.isEmpty() || !w.family().byNameOnly())
            .toList();
    Selection named = wanted.isEmpty() ? all : paired(wanted, all.implementations);
    if (options.workloads.isEmpty() && !options.classPath.isEmpty() && home.overlay().isPresent()) {
      // With --classpath and no --workloads, measure the families of the user's own scripts.
      Selection own =
          paired(
              named.cases,
              all.implementations.stream().filter(i -> Variants.isUsers(i, home)).toList());
      if (!own.cases.isEmpty()) {
        return paired(own.cases, all.implementations).notingIdle(options);
      }
    }
    Profile profile = options.profile();
    Selection cases =
        paired(
            named.cases.stream()
                .filter(w -> !options.workloads.isEmpty() || profile.hasCase(w.name()))
                .toList(),
            named.implementations);
    // If the named implementations have none of the profile's cases, use all of theirs.
    Selection chosen = cases.cases.isEmpty() ? named : cases;
    if (options.impls.isEmpty() && !options.searches()) {
      chosen = chosen.narrowedTo(profile, home);
    }
    return chosen.notingIdle(options);
  }

  /**
   * The profile's implementations and the user's own. A family with none of the former keeps all.
   */
  private Selection narrowedTo(Profile profile, Home home) {
    List<String> known =
        implementations.stream().filter(profile::has).map(Implementation::family).toList();
    return paired(
        cases,
        implementations.stream()
            .filter(
                i ->
                    profile.has(i)
                        || !known.contains(i.family())
                        || i.tier() == Tier.EXTERNAL
                        || i.isLaidOver(home))
            .toList());
  }

  /** What is named, and otherwise everything, with each tweak by itself as well. */
  public static Selection toVerify(Catalog shipped, Options options) {
    Selection named = named(shipped, options, shipped.singleTweaks());
    List<FamilyCase> probed =
        named.cases.stream().filter(w -> !w.family().probes().isEmpty()).toList();
    Selection chosen = paired(probed, named.implementations);
    if (chosen.cases.isEmpty()) {
      throw new BadInput("--verify checks channels, selects and locks, and none is chosen");
    }
    return chosen.notingIdle(options);
  }

  /** Those of a catalog that has no cases yet, with their variants. */
  public static List<Implementation> implementations(Catalog catalog, Options options, Home home) {
    return new Selection(List.of(), asked(catalog, options, List.of()).toList(), List.of())
        .withVariants(options, catalog, home)
        .implementations;
  }

  private static Stream<Implementation> asked(
      Catalog catalog, Options options, List<Implementation> additions) {
    return options.impls.isEmpty()
        ? Stream.concat(catalog.implementations().stream(), additions.stream())
        : Typed.items("--impls", options.impls).stream()
            .flatMap(name -> catalog.implementationsNamed(name).stream());
  }

  /** What is named, and otherwise everything. */
  public static Selection named(Catalog shipped, Options options) {
    return named(shipped, options, Profile.ALL.additionsTo(shipped));
  }

  private static Selection named(Catalog shipped, Options options, List<Implementation> additions) {
    Catalog catalog =
        shipped.with(
            options.externals.stream().map(e -> Typed.external(e, options.folder)).toList());
    List<FamilyCase> cases =
        options.workloads.isEmpty()
            ? catalog.cases()
            : Typed.items("--workloads", options.workloads).stream()
                .flatMap(name -> catalog.casesNamed(name).stream())
                .distinct()
                .toList();
    Stream<Implementation> external =
        catalog.implementations().stream().filter(i -> i.tier() == Tier.EXTERNAL);
    List<Implementation> implementations =
        Stream.concat(asked(catalog, options, additions), external).distinct().toList();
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

  /** The same, with the user's classes and the variants that the flags ask for. */
  public Selection withVariants(Options options, Catalog catalog, Home home) {
    try {
      return Variants.addedTo(this, options, catalog, home);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<Implementation> implementationsOf(FamilyCase ofCase) {
    return implementations.stream().filter(i -> i.family().equals(ofCase.familyName())).toList();
  }

  /** With a note for each name in {@code --impls} that has nothing to do. */
  private Selection notingIdle(Options options) {
    List<String> idle =
        Typed.items("--impls", options.impls).stream()
            .map(Names::fold)
            .filter(name -> implementations.stream().noneMatch(i -> Names.matches(name, i.name())))
            .map(name -> "left out " + name + ": it implements none of the chosen cases")
            .toList();
    return new Selection(cases, implementations, idle);
  }

  public Selection without(Omissions omitted) {
    Selection rest = paired(cases, implementations.stream().filter(omitted::keeps).toList());
    return new Selection(
        rest.cases, rest.implementations, omitted.addedTo(notes, rest.cases.isEmpty()));
  }

  private static Selection paired(List<FamilyCase> cases, List<Implementation> implementations) {
    List<String> withCases = cases.stream().map(FamilyCase::familyName).toList();
    List<String> implemented = implementations.stream().map(Implementation::family).toList();
    return new Selection(
        cases.stream().filter(w -> implemented.contains(w.familyName())).toList(),
        implementations.stream().filter(i -> withCases.contains(i.family())).toList(),
        List.of());
  }

  static String names(List<Implementation> implementations) {
    return String.join(", ", implementations.stream().map(i -> i.name()).distinct().toList());
  }
}
