package lib.runner.build;

import java.io.IOException;
import java.nio.file.Files;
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
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.cli.Failure;
import lib.results.BadInput;
import lib.runner.catalog.Change;
import lib.runner.catalog.Program;
import lib.runner.host.Fingerprint;
import lib.runner.host.Home;
import lib.runner.host.Tool;

/** Every program of a plan, built before anything is measured. If one fails, none runs. */
public final class Builds {
  static final String JDK = System.getProperty("java.vendor") + " " + Runtime.version();

  private final Map<Program, Built> built = new HashMap<>();

  private Builds() {}

  public static Builds of(
      Collection<Program> programs, Home home, Toolchains toolchains, boolean mayBuild)
      throws IOException {
    try (KotlinCompilers kotlin = new KotlinCompilers()) {
      return of(programs, home, toolchains, kotlin, mayBuild);
    }
  }

  private static Builds of(
      Collection<Program> programs,
      Home home,
      Toolchains toolchains,
      KotlinCompilers kotlin,
      boolean mayBuild)
      throws IOException {
    Builds builds = new Builds();
    Map<Program, Recipe> unbuilt = new LinkedHashMap<>();
    for (Program program : new LinkedHashSet<>(programs)) {
      switch (program) {
        case Program.External external -> builds.built.put(program, asGiven(external, home));
        case Program.Script script -> unbuilt.put(program, recipeOf(script, home, kotlin));
        case Program.Peer peer ->
            unbuilt.put(program, new PeerRecipe(home, peer, toolchains.versionsFor(peer)));
      }
    }
    builds.takeCached(unbuilt);
    if (!unbuilt.isEmpty() && mayBuild) {
      buildAll(withPurposes(unbuilt));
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

  private static Recipe recipeOf(Program.Script script, Home home, KotlinCompilers kotlin) {
    Home in = script.change().map(change -> change.builtIn(home)).orElse(home);
    return script.language().equals("kotlin")
        ? new KotlinRecipe(in, script.file(), kotlin)
        : new ScriptRecipe(in, script.file());
  }

  public Built get(Program program) {
    return Objects.requireNonNull(built.get(program));
  }

  public Map<String, String> versions() {
    Map<String, String> versions = new TreeMap<>(Map.of("java", JDK));
    for (Built program : built.values()) {
      program.versions().forEach((name, version) -> versions.merge(name, version, Builds::both));
    }
    return versions;
  }

  /** All that went into all of them. */
  public Fingerprint fingerprint() {
    Map<String, String> parts = new HashMap<>(Map.of("the JDK", JDK));
    built.forEach(
        (program, ready) -> {
          if (program instanceof Program.Script script && script.change().isPresent()) {
            // Its files have the names of its base's.
            Change change = script.change().get();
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

  /** Each recipe once, with the words that tell a variant's sources from its base's. */
  private static Map<Recipe, String> withPurposes(Map<Program, Recipe> unbuilt) {
    Map<Recipe, String> names = new LinkedHashMap<>();
    unbuilt.forEach(
        (program, recipe) -> {
          Change change =
              program instanceof Program.Script script ? script.change().orElse(null) : null;
          boolean altered = change instanceof Change.Library || change instanceof Change.Commit;
          names.putIfAbsent(
              recipe,
              change != null && altered ? " for --" + change.flag() + " " + change.name() : "");
        });
    return names;
  }

  private static void buildAll(Map<Recipe, String> recipes) throws IOException {
    // Two JBangs that download at once can corrupt its list of resolved dependencies.
    Set<String> downloaded = new HashSet<>();
    List<Recipe> alone = new ArrayList<>();
    List<Recipe> together = new ArrayList<>();
    for (Recipe recipe : recipes.keySet()) {
      (downloaded.add(recipe.downloads()) ? alone : together).add(recipe);
    }
    AtomicInteger started = new AtomicInteger();
    Function<Recipe, Stream<String>> failures =
        recipe ->
            attempt(
                recipe, recipes.getOrDefault(recipe, ""), started.incrementAndGet(), recipes.size())
                .stream();
    Optional<String> failure =
        alone.stream()
            .flatMap(failures)
            .findAny()
            .or(() -> together.parallelStream().flatMap(failures).findAny());
    if (failure.isPresent()) {
      throw new Failure(failure.get());
    }
  }

  /** Returns why the build failed, if it did. */
  private static Optional<String> attempt(Recipe recipe, String purpose, int number, int count) {
    System.err.printf("Building %s (%d of %d)%n", recipe.name() + purpose, number, count);
    try {
      recipe.build();
      return Optional.empty();
    } catch (Failure failure) {
      return Optional.of(
          purpose.isEmpty()
              ? "" + failure.getMessage()
              : purpose.strip() + ", " + failure.getMessage());
    } catch (IOException e) {
      return Optional.of(recipe.name() + " could not be built: " + Cli.describe(e));
    }
  }

  /** An external program is known by the files that its command names. */
  private static Built asGiven(Program.External external, Home home) throws IOException {
    List<String> command = external.command();
    List<Path> files = new ArrayList<>();
    Tool.find(command.getFirst(), external.folder()).ifPresent(files::add);
    command.stream()
        .map(external.folder()::resolve)
        .filter(Files::isRegularFile)
        .forEach(files::add);
    String key = Fingerprint.of(home, files).key();
    var parts = new TreeMap<>(Map.of("the external program " + external.name(), key));
    return new Built(List.of(), command, Map.of(), new Fingerprint(parts));
  }
}
