//DEPS tech.tablesaw:tablesaw-core:0.44.4
//DEPS tech.tablesaw:tablesaw-jsplot:0.44.4
//DEPS io.pebbletemplates:pebble:3.2.4
//DEPS org.webjars.npm:plotly.js-dist-min:2.9.0
//DEPS org.slf4j:slf4j-nop:2.0.12
//SOURCES *.java ../stats/*.java ../cli/Cli.java ../harness/Durations.java
//FILES report/page.html=page/page.html report/page.css=page/page.css
//FILES report/page.js=page/page.js report/charts.js=page/charts.js
//RUNTIME_OPTIONS --sun-misc-unsafe-memory-access=allow

package lib.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.Status;
import lib.results.WholeFile;
import lib.stats.Comparison;
import tech.tablesaw.api.Table;

/** Makes the reports from result files. */
public final class Reports {
  public static final String CSV = "summary.csv";
  public static final String MARKDOWN = "summary.md";
  public static final String PAGE = "report.html";

  public static final String COMPARISON = "compare.csv";

  private Reports() {}

  /**
   * What a command goes on to show.
   *
   * @param headline the main tables, as lines for a terminal
   */
  public record Written(String headline, Gate gate) {}

  /** {@link #write(List, Optional, Optional, Path)} with variants against their bases. */
  public static Written write(List<Path> sources, Path out) throws IOException {
    return write(sources, Optional.empty(), Optional.empty(), out);
  }

  /**
   * Writes the reports into a folder, and warnings about the sources to standard error.
   *
   * @param sources result folders or their {@code raw.jsonl} files
   * @param baseline what to compare them with, in place of each variant's base
   * @param thresholdPct the least change that counts, in place of the one they were measured with
   */
  public static Written write(
      List<Path> sources, Optional<Path> baseline, Optional<Double> thresholdPct, Path out)
      throws IOException {
    // Tablesaw's first table scans the class path for a second, which the page need not wait for.
    CompletableFuture<Table> tablesawReady = CompletableFuture.supplyAsync(Table::create);
    Study study = read(sources);
    double threshold =
        thresholdPct
            .or(() -> study.origins().getFirst().plan().map(Meta.Plan::thresholdPct))
            .orElse(Comparison.DEFAULT_THRESHOLD_PCT);
    Comparisons comparisons =
        baseline.isPresent()
            ? Comparisons.against(read(List.of(baseline.get())), study, threshold)
            : Comparisons.ofVariants(study, threshold);
    List<Digest> digests = new ArrayList<>(Sizing.digests(study));
    Hazards.digest(study).ifPresent(digests::add);
    Changes.digest(comparisons).ifPresent(digests::add);
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    Graphs graphs = new Graphs(sources, out);
    String page = Page.render(study, digests, graphs);
    tablesawReady.join();
    WholeFile.replace(out.resolve(CSV), Summary.render(study));
    WholeFile.replace(out.resolve(MARKDOWN), Markdown.render(study, digests, graphs));
    WholeFile.replace(out.resolve(PAGE), page);
    if (!comparisons.rows().isEmpty()) {
      WholeFile.replace(out.resolve(COMPARISON), comparisons.csv());
    }
    return new Written(Terminal.render(study, digests), Gate.of(comparisons));
  }

  private static Study read(List<Path> sources) throws IOException {
    List<ResultSet> sets = new ArrayList<>();
    for (Path source : sources) {
      for (ResultSet set : ResultSet.read(source)) {
        set.warnings()
            .forEach(warning -> System.err.println("warning: " + source + ": " + warning));
        sets.add(set);
      }
    }
    return Study.of(sets);
  }

  /** Each finished cell's median with its unit, as the reports show it. */
  public static Map<Cell, String> figures(ResultSet set) {
    Map<Cell, String> figures = new HashMap<>();
    for (Contest contest : Study.of(List.of(set)).contests()) {
      for (Measured cell : contest.cells()) {
        if (cell.is(Status.OK)) {
          String median = Overview.figure(contest, cell, "").text();
          figures.put(cell.cell(), median + " " + contest.figureOf(cell).title());
        }
      }
    }
    return figures;
  }
}
