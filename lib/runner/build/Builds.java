package lib.runner.build;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import lib.cli.Failure;
import lib.results.BadInput;
import lib.runner.build.store.Compilers;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import lib.runner.catalog.Change;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Header;
import lib.runner.catalog.JvmTweak;
import lib.runner.catalog.Program;
import lib.runner.catalog.Sources;

/**
 * Builds every program of a plan before anything is measured. A script that does not build stops
 * the run, unless it is a shipped one on an unstable API.
 */
public final class Builds {
  static final String JDK = System.getProperty("java.vendor") + " " + Runtime.version();

  private final Map<Program, Built> built = new HashMap<>();

  private final Map<Program, String> failures = new LinkedHashMap<>();

  private Builds() {}

  public static Builds of(
      Collection<Program> programs, Home home, Toolchains toolchains, boolean mayBuild)
      throws IOException {
    try (Compilers compilers = new Compilers()) {
      return of(programs, home, toolchains, compilers, mayBuild);
    }
  }

  private static Builds of(
      Collection<Program> programs,
      Home home,
      Toolchains toolchains,
      Compilers compilers,
      boolean mayBuild)
      throws IOException {
    Builds builds = new Builds();
    Map<Program, Recipe> unbuilt = new LinkedHashMap<>();
    for (Program program : new LinkedHashSet<>(programs)) {
      switch (program) {
        case Program.External external -> builds.built.put(program, asGiven(external));
        case Program.Script script -> unbuilt.put(program, recipeOf(script, home, compilers));
        case Program.Peer peer -> unbuilt.put(program, new PeerRecipe(home, peer, toolchains));
      }
    }
    builds.takeCached(unbuilt);
    if (!unbuilt.isEmpty() && mayBuild) {
      Set<Recipe> optional = new HashSet<>();
      for (Map.Entry<Program, Recipe> one : unbuilt.entrySet()) {
        if (one.getKey() instanceof Program.Peer || mayNotSuitThisJdk(one.getKey(), home)) {
          optional.add(one.getValue());
        }
      }
      Map<Recipe, String> failed = BuildQueue.of(unbuilt).run(optional);
      unbuilt.forEach(
          (program, recipe) ->
              Optional.ofNullable(failed.get(recipe))
                  .ifPresent(why -> builds.failures.put(program, why)));
      unbuilt.keySet().removeAll(builds.failures.keySet());
      builds.takeCached(unbuilt);
    }
    if (!unbuilt.isEmpty()) {
      String name = unbuilt.values().iterator().next().name();
      throw mayBuild
          ? new Failure(name + " changed during the build; run this again")
          : new BadInput(name + " is not built as it is now; leave out --no-build");
    }
    return builds;
  }

  /** Whether this shipped script uses a preview or internal API, which a new JDK may break. */
  private static boolean mayNotSuitThisJdk(Program program, Home home) throws IOException {
    if (!(program instanceof Program.Script script)
        || (home.overlay().isPresent() && home.isUsers(script.file()))) {
      return false;
    }
    return script.jvmTweaks().contains(JvmTweak.SCHEDULER)
        || Header.read(script.file()).isPreview()
        || Sources.neededBy(script.file()).words("RUNTIME_OPTIONS").stream()
            .anyMatch(option -> option.startsWith("--add-exports"));
  }

  private static Recipe recipeOf(Program.Script script, Home home, Compilers compilers) {
    Home in = script.change().map(change -> change.builtIn(home)).orElse(home);
    Recipe recipe =
        script.language().equals("kotlin")
            ? new KotlinRecipe(in, script.file(), script.classPath(), compilers)
            : new JavaRecipe(in, script.file(), script.classPath(), compilers);
    return script.jvmTweaks().contains(JvmTweak.SCHEDULER)
        ? new ScheduledRecipe(recipe, in, compilers)
        : recipe;
  }

  /** The error of each optional program, such as a peer, that did not build. */
  public Map<Program, String> failures() {
    return failures;
  }

  public Built get(Program program) {
    return Objects.requireNonNull(built.get(program));
  }

  public Map<String, String> versions() {
    Map<String, String> versions = new TreeMap<>(Map.of("java", JDK));
    for (Built program : built.values()) {
      program.versions().forEach((name, version) -> versions.merge(name, version, Builds::both));
    }
    for (Program program : built.keySet()) {
      if (program instanceof Program.Script script) {
        String whose =
            script
                .change()
                .filter(c -> c.ownClassPath().isPresent())
                .map(c -> "-variant " + c.name())
                .orElse("");
        versions.putAll(script.classPath().versions("--classpath" + whose + ": "));
      }
    }
    return versions;
  }

  /** The entries of {@code --classpath} whose content has changed since the build. */
  public List<String> changedClasses() throws IOException {
    Set<ClassPath> all = new HashSet<>();
    built.keySet().stream()
        .filter(Program.Script.class::isInstance)
        .forEach(script -> all.add(((Program.Script) script).classPath()));
    List<String> changed = new ArrayList<>();
    for (ClassPath classes : all) {
      changed.addAll(classes.changed());
    }
    return changed;
  }

  /** The inputs of all the builds. */
  public Fingerprint fingerprint() {
    Map<String, String> parts = new HashMap<>(Map.of("the JDK", JDK));
    built.forEach(
        (program, ready) -> {
          if (program.change().isPresent()) {
            // A variant's files have the same names as its base's, so add the variant to each name.
            Change change = program.change().get();
            String prefix = "--" + change.flag() + " " + change.name();
            parts.put(prefix, change.text());
            ready.from().parts().forEach((name, hash) -> parts.put(name + " of " + prefix, hash));
          } else {
            parts.putAll(ready.from().parts());
          }
        });
    return new Fingerprint(new TreeMap<>(parts));
  }

  private static String both(String known, String added) {
    return List.of(known.split(", ")).contains(added) ? known : known + ", " + added;
  }

  private void takeCached(Map<Program, Recipe> unbuilt) throws IOException {
    for (Map.Entry<Program, Recipe> entry : unbuilt.entrySet()) {
      entry.getValue().cached().ifPresent(ready -> built.put(entry.getKey(), ready));
    }
    unbuilt.keySet().removeAll(built.keySet());
  }

  /** An external program is not built. Its fingerprint is the files that its command names. */
  private static Built asGiven(Program.External external) throws IOException {
    SortedMap<String, String> parts = new TreeMap<>();
    for (Map.Entry<String, Path> file : external.possibleFiles().entrySet()) {
      parts.put(file.getKey(), Fingerprint.hashOf(file.getValue()));
    }
    return new Built(List.of(), external.command(), Map.of(), new Fingerprint(parts));
  }
}
