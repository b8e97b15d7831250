package lib.jmh;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.jmh.driver.Listing;
import lib.results.BadInput;
import lib.results.Benchmark;
import lib.runner.build.Builds;
import lib.runner.build.Built;
import lib.runner.build.store.Fingerprint;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Jdk;
import lib.runner.host.Tool;
import lib.runner.launch.SideBySide;
import lib.runner.plan.Plan;

/** Gathers the chosen benchmarks of each build, and makes a case of each that any of them has. */
final class Sides {
  private static final int MOST_IN_AN_ERROR = 10;

  private final Lister lister;
  private final Predicate<String> isChosen;
  private final Optional<String> score;
  private final List<Benchmark> listed = new ArrayList<>();
  private final Map<Benchmark, Map<String, ListedBenchmark.Side>> chosen = new LinkedHashMap<>();
  private final Map<String, Path> hintFiles = new HashMap<>();
  private final Map<String, Path> jvms = new HashMap<>();
  private boolean hasScore;

  Sides(Lister lister, Predicate<String> isChosen, Optional<String> score) {
    this.lister = lister;
    this.isChosen = isChosen;
    this.score = score;
  }

  /** Variants that differ only in their flags share one listing. */
  void addAll(List<Implementation> sides, Builds builds) throws IOException, InterruptedException {
    Map<Implementation, List<Listing>> listings = new ConcurrentHashMap<>();
    Function<Implementation, Program.Script> script = side -> (Program.Script) side.program();
    SideBySide.each(
        Plan.grouped(
            sides, side -> builds.get(side.program()).launchOn(script.apply(side).javaHome())),
        Runtime.getRuntime().availableProcessors(),
        alike -> {
          List<Listing> listed =
              lister.list(script.apply(alike.getFirst()), builds.get(alike.getFirst().program()));
          alike.forEach(side -> listings.put(side, listed));
        });
    for (Implementation side : sides) {
      add(side, builds.get(side.program()), listings.getOrDefault(side, List.of()));
    }
  }

  private void add(Implementation side, Built built, List<Listing> listings) throws IOException {
    Program.Script script = (Program.Script) side.program();

    List<String> own =
        Stream.concat(built.jvmOptions().stream(), script.addedOptions().stream()).toList();
    try (var files = new BuildFiles(classPathOf(script, built))) {
      var classes = new BenchmarkClasses(files);
      for (Listing listing : listings) {
        Benchmark benchmark = ListedBenchmark.describe(listing).bare();
        listed.add(benchmark);
        if (isChosen.test(listing.name())) {
          hasScore |= score.filter(name -> classes.mayReport(listing, name)).isPresent();
          List<String> options = new ArrayList<>(listing.forkOptions());
          options.add(
              Listing.HINTS_FLAG + hintFiles.computeIfAbsent(listing.hints(), lister::fileWith));
          chosen
              .computeIfAbsent(benchmark, _ -> new HashMap<>())
              .put(
                  side.name(),
                  new ListedBenchmark.Side(
                      listing,
                      classes.hasFixtureForEachIteration(listing),
                      own,
                      options,
                      jvmOf(listing)));
        }
      }
    }
  }

  /** In the JVM's order: the driver's jar, the user's classes, and the libraries of a file. */
  static List<Path> classPathOf(Program.Script script, Built built) {
    Stream<Path> own = script.classPath().entries().stream().map(ClassPath.Entry::path);
    return Stream.of(built.jars().stream().limit(1), own, built.jars().stream().skip(1))
        .flatMap(paths -> paths)
        .toList();
  }

  private Optional<Path> jvmOf(Listing listing) throws IOException {
    if (!listing.jvm().isEmpty() && !jvms.containsKey(listing.jvm())) {
      String problem =
          "%s has @Fork(jvm = \"%s\"), which is no JVM here; add that, or --exclude the benchmark"
              .formatted(listing.name(), listing.jvm());
      Path java =
          Tool.find(listing.jvm(), lister.folder()).orElseThrow(() -> new BadInput(problem));
      jvms.put(listing.jvm(), Jdk.of(java).orElseThrow(() -> new BadInput(problem)).home());
    }
    return Optional.ofNullable(jvms.get(listing.jvm()));
  }

  /** {@code choice} is the flags that chose them, for an error. */
  List<FamilyCase> cases(String choice, long memoryMib) {
    if (chosen.isEmpty()) {
      List<String> names = listed.stream().map(Benchmark::name).distinct().toList();
      throw new BadInput(
          "no benchmark matches %s; there are %d, such as %s"
              .formatted(
                  choice,
                  names.size(),
                  String.join(", ", names.stream().limit(MOST_IN_AN_ERROR).toList())));
    } else if (score.isPresent() && !hasScore) {
      throw new BadInput(
          "--score " + score.get() + ": no chosen benchmark has such a counter or member");
    }
    // Named among all, so that a name does not depend on the pattern.
    Map<Benchmark, String> names = Benchmark.namesOf(listed);
    List<FamilyCase> cases = new ArrayList<>();
    chosen.forEach(
        (benchmark, sides) -> {
          var family =
              new ListedBenchmark(
                  Objects.requireNonNull(names.get(benchmark)), sides, score, memoryMib);
          cases.add(
              new FamilyCase(
                  family.cases().getFirst(),
                  Benchmark.JMH,
                  family,
                  new Fingerprint(new TreeMap<>())));
        });
    return cases;
  }
}
