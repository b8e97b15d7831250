package lib.runner.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.build.store.Copies;
import lib.runner.build.store.Home;
import lib.runner.catalog.ArgumentFiles;
import lib.runner.catalog.Change;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Names;
import lib.runner.host.Jdk;
import lib.runner.host.Tool;
import lib.runner.plan.Values.Named;

/** Reads the flags that ask for variants. */
final class VariantFlags {
  private final Set<String> names = new HashSet<>();

  private VariantFlags() {}

  static List<Change> of(Choice choice, Home home, ClassPath base, Consumer<String> notes)
      throws IOException {
    VariantFlags reader = new VariantFlags();
    Copies copies = new Copies(home);
    List<Change> changes = new ArrayList<>();
    for (Named given : choice.variants) {
      String name = reader.nameOf("--variant", given);
      changes.add(
          new Change.Flags(
              name,
              ArgumentFiles.expanded(Words.of("--variant " + name, given.value()), choice.folder)));
    }
    for (Named given : choice.jdks) {
      changes.add(jdk(reader.nameOf("--jdk", given), choice.path(given.value())));
    }
    for (Named given : choice.deps) {
      changes.add(library(reader.nameOf("--dep", given), given.value(), copies));
    }
    Map<String, Change.Classes> builds = new LinkedHashMap<>();
    for (Named given : choice.classPathVariants) {
      String name = reader.nameOf("--classpath-variant", given);
      if (base.entries().isEmpty()) {
        throw new BadInput("--classpath-variant needs --classpath, the build to compare it with");
      }
      ClassPath other =
          ClassPaths.read("--classpath-variant " + name, List.of(given.value()), choice, notes);
      builds.put(name, new Change.Classes(name, other.changeFrom(base), other));
    }
    // A commit's scripts go with the build of the same name.
    reader.names.removeAll(builds.keySet());
    for (Named given : choice.gitRefs) {
      String name = reader.nameOf("--git-ref", given);
      String commit = copies.commitOf(given.value());
      Optional<ClassPath> ours = Optional.ofNullable(choice.builtCommits.get(given.name()));
      Optional<ClassPath> built =
          ours.or(() -> Optional.ofNullable(builds.remove(name)).map(Change.Classes::classPath));
      boolean older = ours.isPresent() || isOlder(commit, built.isPresent(), home);
      changes.add(new Change.Commit(name, commit, copies.atCommit(commit), built, older));
    }
    changes.addAll(builds.values());
    return changes;
  }

  /**
   * Whether it is HEAD or one of its ancestors. If it has a build of its own and the very files of
   * the working tree, only the builds differ, and the old one is in {@code --classpath}.
   */
  private static boolean isOlder(String commit, boolean hasBuild, Home home) throws IOException {
    Path repository = home.overlay().map(Home.Overlay::own).orElse(home.root());
    List<String> isAncestor = List.of("git", "merge-base", "--is-ancestor", commit, "HEAD");
    List<String> isUnchanged = List.of("git", "diff", "--quiet", commit, "--");
    return Tool.run(repository, isAncestor).status() == 0
        && !(hasBuild && Tool.run(repository, isUnchanged).status() == 0);
  }

  private String nameOf(String flag, Named given) {
    String name = Names.fold(given.name());
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*")) {
      throw new BadInput(
          "%s needs a name of letters, digits, '.', '-' and '_' before its =, not '%s'"
              .formatted(flag, given.name()));
    }
    if (!names.add(name)) {
      throw new BadInput(flag + ": two variants are named '" + name + "'");
    }
    return name;
  }

  private static Change jdk(String name, Path typed) throws IOException {
    String problem = "--jdk %s: %s is not the home of a JDK".formatted(name, typed);
    Path java =
        Stream.of("bin/java", "Contents/Home/bin/java", "java", "")
            .map(typed::resolve)
            .filter(
                file ->
                    file.endsWith("java") && Files.isRegularFile(file) && Files.isExecutable(file))
            .findFirst()
            .orElseThrow(() -> new BadInput(problem + ": it has no bin/java"));
    Jdk jdk = Jdk.of(java).orElseThrow(() -> new BadInput(problem + ": its java does not start"));
    return new Change.Jdk(name, jdk.home(), "JDK " + jdk.version());
  }

  private static Change library(String name, String coordinate, Copies copies) throws IOException {
    Matcher parts = Pattern.compile("([\\w.-]+:[\\w.-]+):([\\w.+-]+)").matcher(coordinate);
    if (!parts.matches()) {
      throw new BadInput("--dep needs NAME=GROUP:ARTIFACT:VERSION, not '" + coordinate + "'");
    }
    return new Change.Library(name, coordinate, copies.withVersion(parts.group(1), parts.group(2)));
  }
}
