//SOURCES *.java driver/Benchmark.java ../runner/Bench.java

package lib.jmh;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import lib.jmh.driver.Benchmark;
import lib.results.BadInput;
import lib.results.JmhFile;
import lib.runner.Bench;
import lib.runner.build.Built;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Program;
import lib.runner.host.Copies;
import lib.runner.host.Fingerprint;
import lib.runner.host.Home;
import lib.runner.plan.Options;
import picocli.CommandLine.Option;

/**
 * The flag {@code --jmh}. It shows benchmarks to the runner as one more family, with one script.
 */
public final class Jmh {
  private static final int MOST_IN_AN_ERROR = 10;

  @Option(
      names = "--jmh",
      paramLabel = "PATTERN|FILE.java",
      description = "Measure the JMH benchmarks in --classpath that match, or those of one file.")
  List<String> given = new ArrayList<>();

  /** The bench whose cases are the benchmarks, or the usual one if the flag was not given. */
  public Bench open(Options options, boolean mayBuild) throws IOException {
    if (given.isEmpty()) {
      return Bench.open(mayBuild);
    }
    ClassPath classes = options.classes();
    Optional<Path> file = file(options);
    List<Pattern> patterns = file.isPresent() ? List.of(Pattern.compile("")) : patterns();
    if (file.isEmpty()) {
      requireBenchmarks(classes, options);
    }
    Home home = new Copies(Home.find()).with(new Script(file), options.folder());
    Catalog scripts = Discovery.scriptsIn(home).narrowedTo(JmhFile.NAME, List.of());
    Program script = scripts.implementations().getFirst().with(classes).program();
    Built built = Bench.of(home, scripts, mayBuild).build(List.of(script)).get(script);
    Lister lister = new Lister(home, options.folder());
    List<Benchmark> all = lister.require(built.launchOn(Path.of(System.getProperty("java.home"))));
    List<Benchmark> chosen =
        all.stream()
            .filter(
                one -> patterns.stream().anyMatch(pattern -> pattern.matcher(one.name()).find()))
            .toList();
    if (chosen.isEmpty()) {
      throw noneAmong(all);
    }
    return Bench.of(home, scripts.narrowedTo(JmhFile.NAME, casesOf(chosen, all, lister)), mayBuild);
  }

  private static List<FamilyCase> casesOf(
      List<Benchmark> chosen, List<Benchmark> all, Lister lister) {
    // Named among all, so that a name does not depend on the pattern.
    Map<String, String> names = JmhFile.namesOf(all.stream().map(Benchmark::id).toList());
    List<FamilyCase> cases = new ArrayList<>();
    for (Benchmark one : chosen) {
      var family = new BenchmarkFamily(names.getOrDefault(one.id(), one.id()), one, lister);
      cases.add(
          new FamilyCase(
              family.cases().getFirst(), JmhFile.NAME, family, new Fingerprint(new TreeMap<>())));
    }
    return cases;
  }

  private Optional<Path> file(Options options) {
    Optional<String> name = given.stream().filter(text -> text.endsWith(".java")).findFirst();
    if (name.isPresent() && given.size() > 1) {
      throw new BadInput("--jmh takes one file, or patterns; --workloads chooses within a file");
    }
    return name.map(options::path);
  }

  private List<Pattern> patterns() {
    try {
      return given.stream().map(Pattern::compile).toList();
    } catch (PatternSyntaxException e) {
      throw new BadInput(
          "--jmh takes a regular expression, as JMH does, and '%s' is none: %s"
              .formatted(e.getPattern(), e.getDescription()));
    }
  }

  private static void requireBenchmarks(ClassPath classes, Options options) throws IOException {
    if (classes.entries().isEmpty()) {
      throw new BadInput(
          "--jmh PATTERN needs --classpath, such as target/benchmarks.jar or"
              + " 'build/libs/*-jmh.jar'");
    }
    List<URL> urls = new ArrayList<>();
    for (ClassPath.Entry entry : classes.entries()) {
      urls.add(entry.path().toUri().toURL());
    }
    try (var files = new URLClassLoader(urls.toArray(URL[]::new), null)) {
      if (files.findResource("META-INF/BenchmarkList") == null) {
        throw new BadInput(
            "--classpath has no META-INF/BenchmarkList, so JMH's annotation processor has not run"
                + " on it; from JDK 23, javac needs -proc:full or a processor path");
      }
      if (files.findResource("org/openjdk/jmh/runner/Runner.class") == null) {
        throw new BadInput("--classpath has benchmarks but no JMH; add jmh-core and its libraries");
      }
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

  private BadInput noneAmong(List<Benchmark> all) {
    List<String> names = all.stream().map(Benchmark::name).distinct().toList();
    return new BadInput(
        "no benchmark matches --jmh %s; there are %d, such as %s"
            .formatted(
                String.join(" or ", given),
                names.size(),
                String.join(", ", names.stream().limit(MOST_IN_AN_ERROR).toList())));
  }
}
