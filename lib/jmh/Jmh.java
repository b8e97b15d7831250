//SOURCES *.java driver/Listing.java ../runner/Bench.java

package lib.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.cli.ScoreFlags;
import lib.jmh.driver.Listing;
import lib.results.BadInput;
import lib.results.Benchmark;
import lib.runner.Bench;
import lib.runner.build.Builds;
import lib.runner.build.Built;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Copies;
import lib.runner.host.Home;
import lib.runner.plan.Options;
import lib.runner.plan.Selection;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The flag {@code --jmh}. It shows benchmarks to the runner as one more family, with one script.
 */
public final class Jmh {

  @Option(
      names = "--jmh",
      paramLabel = "PATTERN|FILE.java",
      description = "Measure the JMH benchmarks in --classpath that match, or those of one file.")
  List<String> given = new ArrayList<>();

  @Mixin ScoreFlags scores = new ScoreFlags();

  /** The bench whose cases are the benchmarks, or the usual one if the flag was not given. */
  public Bench open(Options options, boolean mayBuild) throws IOException {
    if (given.isEmpty()) {
      if (scores.score().isPresent() || !scores.excluded().isEmpty()) {
        throw new BadInput("--score and --exclude are for the benchmarks of --jmh");
      }
      return Bench.open(mayBuild);
    }
    Optional<Path> file = file(options);
    Predicate<String> isChosen = chooser(file.isPresent() ? List.of("") : given);
    if (file.isEmpty()) {
      requireBuilds(options);
    }
    Home home = new Copies(Home.find()).with(new Script(file), options.folder());
    Catalog scripts = Discovery.scriptsIn(home).narrowedTo(Benchmark.JMH, List.of());
    Bench bench = Bench.of(home, scripts, mayBuild);
    List<Implementation> all =
        Selection.implementations(scripts, options, home).stream()
            .filter(one -> !one.isDeleted())
            .toList();
    for (Implementation side : file.isEmpty() ? all : List.<Implementation>of()) {
      requireBenchmarks((Program.Script) side.program());
    }
    Builds builds = bench.build(all.stream().map(Implementation::program).toList());
    Lister lister = new Lister(home, options.folder());
    Sides sides = new Sides(lister, isChosen, scores.score());
    Map<List<String>, List<Listing>> listed = new HashMap<>();
    for (Implementation side : all) {
      Program.Script script = (Program.Script) side.program();
      Built built = builds.get(script);
      List<String> launch = built.launchOn(script.javaHome());
      if (!listed.containsKey(launch)) {
        listed.put(launch, lister.list(script, built));
      }
      sides.add(side, built, Objects.requireNonNull(listed.get(launch)));
    }
    String choice =
        "--jmh "
            + String.join(" or ", given)
            + (scores.excluded().isEmpty() ? "" : " without --exclude");
    return bench.with(
        scripts.narrowedTo(
            Benchmark.JMH, sides.cases(choice, bench.host().limits().wholeMemoryBytes() >> 20)));
  }

  private Predicate<String> chooser(List<String> included) {
    Function<Stream<Pattern>, Predicate<String>> any =
        patterns -> patterns.map(Pattern::asPredicate).reduce(_ -> false, Predicate::or);
    return any.apply(included.stream().map(new ScoreFlags.Regex()::convert))
        .and(any.apply(scores.excluded().stream()).negate());
  }

  private Optional<Path> file(Options options) {
    Optional<String> name = given.stream().filter(text -> text.endsWith(".java")).findFirst();
    if (name.isPresent() && given.size() > 1) {
      throw new BadInput("--jmh takes one file, or patterns; --workloads chooses within a file");
    }
    return name.map(options::path);
  }

  private static void requireBuilds(Options options) throws IOException {
    if (options.classes().entries().isEmpty()) {
      throw new BadInput(
          "--jmh PATTERN needs --classpath, such as target/benchmarks.jar or"
              + " 'build/libs/*-jmh.jar'");
    }
    // Both sides would be the same classes, and any gate would pass.
    options
        .commitWithoutBuild()
        .ifPresent(
            name -> {
              throw new BadInput(
                  "--git-ref builds no classes; build that commit, and add --classpath-variant %s=PATH"
                      .formatted(name));
            });
  }

  private static void requireBenchmarks(Program.Script side) throws IOException {
    String flag =
        side.change()
            .filter(change -> change.ownClassPath().isPresent())
            .map(change -> "the build of " + change.name())
            .orElse("--classpath");
    try (var files =
        new BenchmarkClasses(side.classPath().paths().stream().map(Path::of).toList())) {
      if (!files.has("META-INF/BenchmarkList")) {
        throw new BadInput(
            flag
                + " has no META-INF/BenchmarkList, so JMH's annotation processor has not run on it;"
                + " from JDK 23, javac needs -proc:full or a processor path");
      }
      if (!files.has("org/openjdk/jmh/runner/Runner.class")) {
        throw new BadInput(flag + " has benchmarks but no JMH; add jmh-core and its libraries");
      }
    }
  }
}
