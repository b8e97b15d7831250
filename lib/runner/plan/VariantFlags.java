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
import lib.runner.catalog.ArgumentFiles;
import lib.runner.catalog.Change;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Names;
import lib.runner.host.Copies;
import lib.runner.host.Home;
import lib.runner.host.Jdk;
import lib.runner.host.Tool;
import lib.runner.plan.Typed.Assignment;

/** Reads the flags that ask for variants. */
final class VariantFlags {
  private final Set<String> names = new HashSet<>();

  private VariantFlags() {}

  static List<Change> of(Options options, Home home, ClassPath base, Consumer<String> notes)
      throws IOException {
    VariantFlags reader = new VariantFlags();
    Copies copies = new Copies(home);
    List<Change> changes = new ArrayList<>();
    for (String text : options.variants) {
      // With no flags, a variant is its base again: an A/A test.
      boolean bare = text.strip().matches("[^=]+=");
      Assignment given = reader.named("--variant", "NAME=JVM_FLAGS", bare ? text + "-" : text);
      changes.add(
          new Change.Flags(
              given.name(),
              bare
                  ? List.of()
                  : ArgumentFiles.expanded(
                      Words.of("--variant " + given.name(), given.value()), options.folder)));
    }
    for (String text : options.jdks) {
      changes.add(jdk(reader.named("--jdk", "NAME=HOME", text), options.folder));
    }
    for (String text : options.deps) {
      changes.add(library(reader.named("--dep", "NAME=GROUP:ARTIFACT:VERSION", text), copies));
    }
    Map<String, Change.Classes> builds = new LinkedHashMap<>();
    for (String text : options.classPathVariants) {
      Assignment given = reader.named("--classpath-variant", "NAME=PATH", text);
      if (base.entries().isEmpty()) {
        throw new BadInput("--classpath-variant needs --classpath, the build to compare it with");
      }
      String flag = "--classpath-variant " + given.name();
      ClassPath other = ClassPaths.read(flag, List.of(given.value()), options.folder, notes);
      builds.put(given.name(), new Change.Classes(given.name(), other.changeFrom(base), other));
    }
    // A commit's scripts go with the build of the same name.
    reader.names.removeAll(builds.keySet());
    for (String text : options.gitRefs) {
      Assignment given = reader.named("--git-ref", "NAME=REF", text);
      String commit = copies.commitOf(given.value());
      Optional<ClassPath> built =
          Optional.ofNullable(builds.remove(given.name())).map(Change.Classes::classPath);
      boolean older = isOlder(commit, built.isPresent(), home);
      changes.add(new Change.Commit(given.name(), commit, copies.atCommit(commit), built, older));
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

  private Assignment named(String flag, String form, String text) {
    Assignment given = Assignment.parse(flag, form, text);
    String name = Names.fold(given.name());
    if (!name.matches("[\\p{L}\\p{N}][\\p{L}\\p{N}_.-]*")) {
      throw new BadInput(
          "%s needs %s, with a name of letters, digits, '.', '-' and '_', not '%s'"
              .formatted(flag, form, given.name()));
    }
    if (!names.add(name)) {
      throw new BadInput(flag + ": two variants are named '" + name + "'");
    }
    return new Assignment(name, given.value());
  }

  private static Change jdk(Assignment given, Path folder) throws IOException {
    Path typed = Typed.path(given.value(), folder);
    String problem = "--jdk %s: %s is not the home of a JDK".formatted(given.name(), given.value());
    Path java =
        Stream.of("bin/java", "Contents/Home/bin/java", "java", "")
            .map(typed::resolve)
            .filter(
                file ->
                    file.endsWith("java") && Files.isRegularFile(file) && Files.isExecutable(file))
            .findFirst()
            .orElseThrow(() -> new BadInput(problem + ": it has no bin/java"));
    Jdk jdk = Jdk.of(java).orElseThrow(() -> new BadInput(problem + ": its java does not start"));
    return new Change.Jdk(given.name(), jdk.home(), "JDK " + jdk.version());
  }

  private static Change library(Assignment given, Copies copies) throws IOException {
    Matcher parts = Pattern.compile("([\\w.-]+:[\\w.-]+):([\\w.+-]+)").matcher(given.value());
    if (!parts.matches()) {
      throw new BadInput("--dep needs NAME=GROUP:ARTIFACT:VERSION, not '" + given.value() + "'");
    }
    return new Change.Library(
        given.name(), given.value(), copies.withVersion(parts.group(1), parts.group(2)));
  }
}
