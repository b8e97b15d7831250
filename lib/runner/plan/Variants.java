package lib.runner.plan;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.build.store.Home;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.Change;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Names;
import lib.runner.catalog.Program;
import lib.runner.catalog.Sources;
import org.apache.commons.lang3.StringUtils;

/** Adds {@code IMPL+NAME} to a selection, for each change and each script that it applies to. */
public final class Variants {
  private final Home home;
  private final boolean gated;
  private final Set<String> notes = new LinkedHashSet<>();

  private Variants(Home home, boolean gated) {
    this.home = home;
    this.gated = gated;
  }

  static boolean isUsers(Implementation one, Home home) {
    return one.program() instanceof Program.Script script && home.isUsers(script.file());
  }

  public static Selection addedTo(Selection chosen, Options options, Catalog catalog, Home home)
      throws IOException {
    Variants maker = new Variants(home, options.gatePct().isPresent());
    maker.notes.addAll(chosen.notes());
    ClassPath classes =
        ClassPaths.read("--classpath", options.choice.classPath, options.choice, maker.notes::add);
    // Some of a stored run's cells may be all that is wanted of it.
    boolean mustApply = options.cells.isEmpty();
    List<Implementation> all = new ArrayList<>(chosen.implementations());
    if (mustApply
        && !classes.entries().isEmpty()
        && all.stream().noneMatch(one -> isUsers(one, home))) {
      throw new BadInput(
          "--classpath is for scripts in ./workloads, and none is chosen; --new writes some");
    }
    all.replaceAll(one -> isUsers(one, home) ? one.with(classes) : one);
    List<Implementation> scripts =
        all.stream().filter(i -> i.program() instanceof Program.Script).toList();
    Set<String> taken = new HashSet<>();
    Stream.of(chosen.implementations(), catalog.implementations(), catalog.singleTweaks())
        .flatMap(List::stream)
        .forEach(known -> taken.add(Names.fold(known.name())));
    for (Change change : VariantFlags.of(options.choice, home, classes, maker.notes::add)) {
      if (change instanceof Change.Commit commit) {
        maker.noteCasesMissingFrom(commit, chosen.cases());
      }
      List<Implementation> variants = maker.of(change, scripts);
      String given = "--" + change.flag() + " " + change.name();
      if (mustApply && variants.isEmpty()) {
        throw new BadInput(given + " applies to nothing chosen: it needs " + needs(change));
      }
      for (Implementation variant : variants) {
        if (taken.contains(Names.fold(variant.name()))) {
          throw new BadInput(given + ": " + variant.name() + " exists; choose another name");
        }
      }
      all.addAll(variants);
      if (change instanceof Change.Commit commit
          && commit.isOlder()
          && maker.gated
          && options.choice.impls.isEmpty()) {
        all.addAll(maker.deletedSince(commit, chosen, catalog, classes));
      }
    }
    return new Selection(chosen.cases(), all, List.copyOf(maker.notes));
  }

  private List<Implementation> of(Change change, List<Implementation> scripts) throws IOException {
    if (change instanceof Change.Commit commit) {
      Catalog then = Discovery.scriptsIn(commit.copy());
      return scripts.stream()
          .filter(base -> isUsers(base, home))
          .flatMap(base -> asOf(commit, then, base).stream())
          .toList();
    }
    List<Implementation> variants = new ArrayList<>();
    for (Implementation base : scripts) {
      boolean applies =
          switch (change) {
            case Change.Library library -> uses(base, library);
            case Change.Classes _ -> isUsers(base, home);
            default -> true;
          };
      if (applies) {
        Path file = change.builtIn(home).root().resolve(home.nameOf(fileOf(base)));
        variants.add(base.changed(change, file));
      }
    }
    return variants;
  }

  /** With the tweaks and flags that its header lines had then. */
  private Optional<Implementation> asOf(Change.Commit commit, Catalog then, Implementation base) {
    Optional<Implementation> old =
        then.implementationsIfNamed(base.name()).stream()
            .filter(i -> i.family().equals(base.family()))
            .findFirst();
    if (old.isEmpty() && gated && !commit.isOlder()) {
      // Its cells are skipped, which fails the gate.
      return Optional.of(base.changed(commit, commit.copy().root().resolve("deleted")));
    }
    if (old.isEmpty()) {
      notes.add(
          "left out %s+%s in %s: that commit lacks it"
              .formatted(base.name(), commit.name(), base.family()));
    }
    return old.map(
        found ->
            found
                .with(((Program.Script) base.program()).classPath())
                .changed(commit, fileOf(found)));
  }

  /** The scripts that the working tree has lost. It is skipped in their cells, failing the gate. */
  private List<Implementation> deletedSince(
      Change.Commit commit, Selection chosen, Catalog now, ClassPath classes) throws IOException {
    List<String> families = chosen.cases().stream().map(FamilyCase::familyName).toList();
    List<Implementation> pairs = new ArrayList<>();
    for (Implementation old : Discovery.scriptsIn(commit.copy()).implementations()) {
      List<String> today = now.namesByFamily().getOrDefault(old.family(), List.of());
      if (families.contains(old.family()) && !today.contains(old.name())) {
        pairs.add(old.runBy(new Program.Script(home.root().resolve("deleted"), List.of())));
        pairs.add(old.with(classes).changed(commit, fileOf(old)));
      }
    }
    return pairs;
  }

  /** The cases are always today's, so that both sides do the same work. */
  private void noteCasesMissingFrom(Change.Commit commit, List<FamilyCase> chosen)
      throws IOException {
    for (String family : chosen.stream().map(FamilyCase::familyName).distinct().toList()) {
      Optional<List<String>> then = Discovery.caseNamesIn(commit.copy(), family);
      chosen.stream()
          .filter(one -> one.familyName().equals(family))
          .filter(one -> then.filter(names -> !names.contains(one.name())).isPresent())
          .forEach(
              one ->
                  notes.add(
                      "the commit of %s has no case %s: it was deleted or renamed, or is newer"
                          .formatted(commit.name(), one.name())));
    }
  }

  private static boolean uses(Implementation base, Change.Library library) throws IOException {
    return Sources.neededBy(fileOf(base)).coordinates().stream()
        .anyMatch(one -> one.startsWith(artifact(library) + ":"));
  }

  private static String artifact(Change.Library library) {
    return StringUtils.substringBeforeLast(library.text(), ":");
  }

  private static String needs(Change change) {
    return switch (change) {
      case Change.Library library -> "a script whose //DEPS names " + artifact(library);
      case Change.Commit _ -> "a script of this repository that the commit has too";
      case Change.Classes _ -> "a script in ./workloads";
      case Change.Flags _, Change.Jdk _ -> "a Java or Kotlin script";
    };
  }

  private static Path fileOf(Implementation script) {
    return ((Program.Script) script.program()).file();
  }
}
