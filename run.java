//JAVA 25+
//SOURCES lib/runner/Bench.java lib/jmh/Jmh.java lib/report/Reports.java
//RUNTIME_OPTIONS -XX:TieredStopAtLevel=1
//MAIN run

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import lib.cli.Cli;
import lib.cli.Standard;
import lib.jmh.Jmh;
import lib.report.Exports;
import lib.report.ReportFiles;
import lib.report.Reports;
import lib.report.compare.Rivals;
import lib.results.BadInput;
import lib.results.Meta;
import lib.runner.Bench;
import lib.runner.Interrupts;
import lib.runner.Listings;
import lib.runner.Measurement;
import lib.runner.ResultFolder;
import lib.runner.ResumeFile;
import lib.runner.Starter;
import lib.runner.host.MachineLock;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.schedule.StopRule;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Builds, measures, then writes the reports. It runs without the C2 compiler, whose background work
 * would overlap a measured process.
 */
@Command(
    name = "handoff",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = "Builds the workloads, measures them and writes the reports.",
    footer = {
      "",
      "Examples (in a checkout, handoff is ./jbang run.java):",
      "  handoff",
      "  handoff --workloads spsc --impls virtual,jox,go",
      "  handoff --workloads mpmc --param capacity=1,64,1k",
      "  handoff --impls virtual --variant zgc=-XX:+UseZGC",
      "  handoff --jmh . --git-ref main --build 'mvn -q package' --classpath target/b.jar",
      "  handoff --new cache && handoff --workloads cache",
      "",
      "Exit codes: 0 done, 1 a build or run failed, 2 bad usage, 3 regression, 130 interrupted."
    })
@SuppressWarnings("try") // The machine's lock is held, not used.
class run implements Callable<Integer> {
  @Mixin Options options = new Options();

  @Mixin Jmh jmh = new Jmh();

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where results go. Default: results/PROFILE-TIMESTAMP.")
  @Nullable Path out;

  @Mixin Exports exports = new Exports();

  @Option(
      names = "--new",
      paramLabel = "NAME",
      description = "Write a family to edit into ./workloads/NAME.")
  @Nullable String newFamily;

  @Option(names = "--no-build", description = "Fail rather than build anything.")
  boolean noBuild;

  @Option(names = "--resume", paramLabel = "DIR", description = "Finish an interrupted run.")
  @Nullable Path resume;

  @Option(names = "--list", description = "Show the cases and implementations.")
  boolean list;

  @Option(names = "--dry-run", description = "Show the plan and its duration.")
  boolean dryRun;

  @Option(names = "--doctor", description = "Check whether this machine is fit to measure on.")
  boolean doctor;

  @Option(names = "--verify", description = "Check every channel, select and lock, untimed.")
  boolean verify;

  @Mixin Standard standard = new Standard();

  private final Interrupts interrupts = new Interrupts();
  private final String[] arguments;

  run(String... arguments) {
    this.arguments = arguments;
  }

  public static void main(String[] args) {
    run command = new run(args);
    command.interrupts.exitAfter(() -> Cli.execute(command, args));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    refuseMixedModes();
    if (resume != null) {
      return resume(resume);
    }
    Bench bench = jmh.open(options, !noBuild);
    if (newFamily != null) {
      System.out.println(Starter.write(bench, newFamily.strip()));
    } else if (list) {
      System.out.println(Listings.catalog(bench, options));
    } else if (doctor) {
      System.out.println(Listings.fitness(bench, options));
    } else if (dryRun) {
      Plan draft = bench.draft(options);
      System.out.println(Listings.plan(draft));
      List<String> forecast = jmh.forecast(draft);
      forecast.forEach(System.out::println);
      if (forecast.isEmpty()) {
        StopRule.of(draft).requireTime();
      }
    } else if (verify) {
      try (MachineLock _ = MachineLock.take("verifying")) {
        return bench.verify(options);
      }
    } else {
      return measure(bench);
    }
    return Cli.DONE;
  }

  private int measure(Bench bench) throws IOException, InterruptedException {
    Path folder = Objects.requireNonNullElse(out, ResultFolder.namedAfter(options.kind()));
    ReportFiles.requireOurs(folder, exports.chosen());
    try (MachineLock _ = MachineLock.take("measuring into " + folder.toAbsolutePath())) {
      ResultFolder results = new ResultFolder(folder);
      results.requireUsable();
      Bench.Ready ready = bench.ready(options, run::refuseIfFutile);
      return finish(Measurement.start(bench, ready, List.of(arguments), results));
    }
  }

  /**
   * Refuses a plan that is too long for its gate's budget, or cannot be shown against the rival.
   */
  private static void refuseIfFutile(Plan plan) {
    StopRule.of(plan).requireTime();
    if (plan.rival().isPresent() && plan.shard().isPresent()) {
      throw new BadInput("a shard may lack the rival, so give --against to report.java instead");
    }
    plan.rival()
        .ifPresent(
            rival ->
                Rivals.requireKnown(
                    rival, plan.implementations().stream().map(one -> one.name()).toList()));
  }

  private int resume(Path folder) throws IOException, InterruptedException {
    ResumeFile begun = new ResultFolder(folder).begun();
    if (!Files.isDirectory(Path.of(begun.folder()))) {
      throw new BadInput(
          "cannot resume %s, because its scripts ran in %s, which is gone"
              .formatted(folder, begun.folder()));
    }
    run original = new run();
    Cli.parser(original).parseArgs(begun.arguments().toArray(String[]::new));
    original.options.choice.folder = Path.of(begun.folder());
    Meta.Plan stored = new ResultFolder(folder).meta().plan();
    original.options.repeat(stored.cells(), Optional.of(stored));

    exports = original.exports;
    try (MachineLock _ = MachineLock.take("measuring into " + folder.toAbsolutePath())) {
      Bench bench = original.jmh.open(original.options, !noBuild);
      return finish(Measurement.resume(bench, original.options, begun, folder));
    }
  }

  private int finish(Measurement measurement) throws IOException, InterruptedException {
    int exitCode = measurement.carryOut(interrupts);
    Path folder = measurement.folder().path();
    var comparing = Reports.Comparing.against(measurement.plan().rival());
    Reports.Written written = Reports.write(List.of(folder), comparing, exports.chosen(), folder);
    System.out.println(written.headline());
    System.out.println("Report: " + folder.resolve(Reports.PAGE));
    if (measurement.plan().shard().isPresent()) {
      System.out.println("For the whole report, and any gate, give all shards to report.java.");
      return exitCode;
    }
    boolean gated = measurement.plan().gatePct().isPresent() && exitCode != Cli.INTERRUPTED;
    return gated ? written.gate().announce(exitCode) : exitCode;
  }

  private void refuseMixedModes() {
    List<String> given =
        Cli.parser(new run()).parseArgs(arguments).matchedOptions().stream()
            .map(option -> option.longestName())
            .distinct()
            .toList();
    Set<String> modes = Set.of("--new", "--list", "--dry-run", "--doctor", "--verify", "--resume");
    List<String> chosen = given.stream().filter(modes::contains).toList();
    if (chosen.size() > 1) {
      throw new BadInput("choose one of " + String.join(" and ", chosen));
    }
    if (resume != null && !Set.of("--resume", "--no-build").containsAll(given)) {
      throw new BadInput("--resume repeats the original flags, and takes no other but --no-build");
    }
  }
}
