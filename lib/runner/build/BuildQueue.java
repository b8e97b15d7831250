package lib.runner.build;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.cli.Failure;
import lib.runner.catalog.Change;
import lib.runner.catalog.Program;

/** Runs recipes, each once and in parallel where that is safe. */
final class BuildQueue {
  /** For a variant's recipe, words for the progress line such as "for --dep old". */
  private final Map<Recipe, Optional<String>> purposes = new LinkedHashMap<>();

  private final AtomicInteger started = new AtomicInteger();

  private final Map<Recipe, String> failed = new ConcurrentHashMap<>();

  private BuildQueue() {}

  static BuildQueue of(Map<Program, Recipe> unbuilt) {
    BuildQueue queue = new BuildQueue();
    unbuilt.forEach((program, recipe) -> queue.purposes.putIfAbsent(recipe, purposeOf(program)));
    return queue;
  }

  private static Optional<String> purposeOf(Program program) {
    return program
        .change()
        .filter(change -> !(change instanceof Change.Flags || change instanceof Change.Jdk))
        .map(change -> "for --" + change.flag() + " " + change.name());
  }

  /** Returns the errors of the optional recipes that failed. Any other failure is thrown. */
  Map<Recipe, String> run(Set<Recipe> optional) throws IOException {
    // Recipes that need the same libraries would otherwise all download them.
    Set<String> downloaded = new HashSet<>();
    List<Recipe> alone = new ArrayList<>();
    List<Recipe> together = new ArrayList<>();
    for (Recipe recipe : purposes.keySet()) {
      (downloaded.add(recipe.downloads()) ? alone : together).add(recipe);
    }
    Optional<String> failure =
        alone.stream()
            .flatMap(recipe -> attempt(recipe, optional))
            .findAny()
            .or(
                () ->
                    together.parallelStream()
                        .flatMap(recipe -> attempt(recipe, optional))
                        .findAny());
    if (failure.isPresent()) {
      throw new Failure(failure.get());
    }
    return failed;
  }

  /** Builds one recipe. Returns its error only if the other builds should stop too. */
  private Stream<String> attempt(Recipe recipe, Set<Recipe> optional) {
    Optional<String> purpose = purposes.getOrDefault(recipe, Optional.empty());
    String name = recipe.name() + purpose.map(words -> " " + words).orElse("");
    System.err.printf("Building %s (%d of %d)%n", name, started.incrementAndGet(), purposes.size());
    try {
      recipe.build();
      return Stream.empty();
    } catch (Failure failure) {
      String why = purpose.map(words -> words + ", ").orElse("") + failure.getMessage();
      failed.put(recipe, why);
      return optional.contains(recipe) ? Stream.empty() : Stream.of(why);
    } catch (IOException e) {
      return Stream.of(recipe.name() + " could not be built: " + Cli.describe(e));
    }
  }
}
