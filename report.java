//JAVA 25+
//DESCRIPTION Rebuilds summary.csv, summary.md and report.html from result files.
//SOURCES lib/cli/Cli.java lib/report/Reports.java
//RUNTIME_OPTIONS -XX:+UseParallelGC -XX:-UseG1GC -XX:-UseSerialGC -XX:-UseZGC -XX:-UseShenandoahGC
//RUNTIME_OPTIONS -XX:MaxNewSize=128m

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import lib.cli.Cli;
import lib.cli.Percent;
import lib.cli.ScoreFlags;
import lib.cli.Standard;
import lib.report.Exports;
import lib.report.ReportFiles;
import lib.report.Reports;
import lib.report.model.Scoring;
import lib.results.BadInput;
import lib.results.JmhFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Long files want the throughput collector. The header turns the others off, because a JVM will not
 * start if JAVA_TOOL_OPTIONS names a second one. Its young generation would grow to gigabytes.
 */
@Command(
    name = "handoff-report",
    sortOptions = false,
    description = "Rebuilds summary.csv, summary.md and report.html from result files.",
    footer = {
      "",
      "Examples (in a checkout, handoff-report is ./jbang report.java):",
      "  handoff-report results/mine --against go",
      "  handoff-report results/laptop results/server --out results/both",
      "  handoff-report results/new --baseline results/old --fail-on-regression 5",
      "",
      "Exit codes: 0 done, 1 cannot write, 2 bad usage or input, 3 regression."
    })
class report implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "DIR",
      description =
          "A result folder, its raw.jsonl, a folder of shards, or JMH's JSON. Several are shown"
              + " side by side.")
  List<Path> sources = List.of();

  @Option(
      names = "--baseline",
      paramLabel = "DIR",
      description = "Compare each cell with the same one in these earlier results.")
  @Nullable Path baseline;

  @Option(
      names = "--fail-on-regression",
      paramLabel = "PERCENT",
      converter = Percent.class,
      description = "Exit with 3 if a cell is worse than its baseline or base by more than this.")
  @Nullable Double thresholdPct;

  @Option(
      names = "--fail-on-unclear",
      description = "Fail unless every pair is the same or faster.")
  boolean failOnUnclear;

  @Mixin ScoreFlags scores = new ScoreFlags();

  @Mixin Exports exports = new Exports();

  @Option(
      names = "--against",
      paramLabel = "IMPL",
      description = "Show every cell as a ratio to this implementation, with a verdict.")
  @Nullable String rival;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where to write. By default, the one result folder.")
  @Nullable Path out;

  @Mixin Standard standard = new Standard();

  public static void main(String[] args) {
    System.exit(Cli.execute(new report(), args));
  }

  @Override
  public Integer call() throws IOException {
    Path folder = out != null ? out : ReportFiles.folderFor(folderOfOnlySource());
    if (Files.isRegularFile(folder)) {
      throw new BadInput("--out " + folder + " is a file, not a folder");
    }
    var comparing =
        new Reports.Comparing(
            Optional.ofNullable(baseline),
            Optional.ofNullable(thresholdPct),
            failOnUnclear,
            Optional.ofNullable(rival),
            new Scoring(scores.score(), scores.excluded()));
    Reports.Written written = Reports.write(sources, comparing, exports.chosen(), folder);
    System.out.print(written.headline());
    System.out.println("Report: " + folder.resolve(Reports.PAGE));
    return thresholdPct == null && !failOnUnclear ? Cli.DONE : written.gate().announce(Cli.DONE);
  }

  private Path folderOfOnlySource() throws IOException {
    if (sources.size() > 1) {
      throw new BadInput("several result sets need --out DIR, so that each keeps its own reports");
    }
    Path source = sources.getFirst();
    if (JmhFile.isOne(source)) {
      // Such files often share a folder, with each other or with a run's own reports.
      return source.resolveSibling(
          String.valueOf(source.getFileName()).replaceFirst("\\.json$", "") + "-report");
    }
    return Files.isDirectory(source) ? source : source.resolveSibling("");
  }
}
