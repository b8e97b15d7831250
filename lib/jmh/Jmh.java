//SOURCES *.java driver/Listing.java ../runner/Bench.java

package lib.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.cli.ScoreFlags;
import lib.results.BadInput;
import lib.results.Benchmark;
import lib.runner.Bench;
import lib.runner.build.Builds;
import lib.runner.build.store.Copies;
import lib.runner.build.store.Home;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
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

  @Mixin BothBuilds builder = new BothBuilds();

  @Option(
      names = "--measure-untouched",
      description = "Also measure the benchmarks that run none of the code that differs.")
  boolean measuresUntouched;

  private Optional<Reach> reach = Optional.empty();

  /** The bench whose cases are the benchmarks, or the usual one if the flag was not given. */
  public Bench open(Options options, boolean mayBuild) throws IOException, InterruptedException {
    if (given.isEmpty()
        && (scores.score().isPresent() || !scores.excluded().isEmpty() || measuresUntouched)) {
      throw new BadInput(
          "--score, --exclude and --measure-untouched are for the benchmarks of --jmh");
    }
    Optional<Path> file = file(options);
    Predicate<String> isChosen = chooser(file.isPresent() ? List.of("") : given);
    builder.make(options, mayBuild);
    if (given.isEmpty()) {
      return Bench.open(mayBuild);
    } else if (file.isEmpty()) {
      requireBuilds(options);
    }
    Home home = new Copies(Home.find()).with(new Script(file), options.choice.folder);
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
    Sides sides = new Sides(new Lister(home, options.choice.folder), isChosen, scores.score());
    sides.addAll(all, builds);
    String choice =
        "--jmh "
            + String.join(" or ", given)
            + (scores.excluded().isEmpty() ? "" : " without --exclude");
    // A class path's own benchmarks are sure to load its classes.
    List<Bench.Check> checks = new ArrayList<>(file.isPresent() ? bench.checks() : List.of());
    reach = Optional.of(new Reach(builds)).filter(_ -> !measuresUntouched);
    reach.ifPresent(tracer -> checks.add(tracer::check));
    return bench.with(
        scripts.narrowedTo(
            Benchmark.JMH, sides.cases(choice, bench.host().limits().wholeMemoryBytes() >> 20)),
        checks);
  }

  /**
   * After {@link #open}, what tracing would leave out of this draft. Empty if it is sure to leave
   * all in.
   */
  public List<String> forecast(Plan draft) throws IOException {
    return reach.isPresent() ? reach.get().forecast(draft) : List.of();
  }

  public boolean isGiven() {
    return !given.isEmpty();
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
    return name.map(options.choice::path);
  }

  private static void requireBuilds(Options options) throws IOException {
    if (options.choice.classPath.isEmpty()) {
      throw new BadInput(
          "--jmh PATTERN needs --classpath, such as target/benchmarks.jar or"
              + " 'build/libs/*-jmh.jar'");
    }
    // Both sides would be the same classes, and any gate would pass.
    options
        .choice
        .commitWithoutBuild()
        .ifPresent(
            name -> {
              throw new BadInput(
                  "--git-ref builds no classes; add --build COMMAND, or build that commit and add --classpath-variant %s=PATH"
                      .formatted(name));
            });
  }

  private static void requireBenchmarks(Program.Script side) throws IOException {
    String flag =
        side.change()
            .filter(change -> change.ownClassPath().isPresent())
            .map(change -> "the build of " + change.name())
            .orElse("--classpath");
    try (var files = new BuildFiles(side.classPath().paths().stream().map(Path::of).toList())) {
      if (!files.names().contains("META-INF/BenchmarkList")) {
        throw new BadInput(
            flag
                + " has no META-INF/BenchmarkList, so JMH's annotation processor has not run on it."
                + " From JDK 23, javac needs -proc:full: in Maven, set"
                + " JDK_JAVAC_OPTIONS=-proc:full, and add -Dmaven.compiler.fork=true and clean");
      }
      if (!files.names().contains("org/openjdk/jmh/runner/Runner.class")) {
        throw new BadInput(flag + " has benchmarks but no JMH; add jmh-core and its libraries");
      }
    }
  }
}
