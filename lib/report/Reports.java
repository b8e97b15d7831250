//DEPS tech.tablesaw:tablesaw-core:0.44.4
//DEPS tech.tablesaw:tablesaw-jsplot:0.44.4
//DEPS io.pebbletemplates:pebble:3.2.4
//DEPS org.webjars.npm:plotly.js-dist-min:2.9.0
//DEPS org.slf4j:slf4j-nop:2.0.12
//SOURCES *.java ../stats/*.java ../results/Format.java
//FILES report/page.html=page/page.html report/page.css=page/page.css
//FILES report/page.js=page/page.js report/charts.js=page/charts.js
//RUNTIME_OPTIONS --sun-misc-unsafe-memory-access=allow

package lib.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import lib.results.Cell;
import lib.results.ResultSet;
import lib.results.Status;
import tech.tablesaw.api.Table;

/** Makes the reports from result files. */
public final class Reports {
  public static final String CSV = "summary.csv";
  public static final String MARKDOWN = "summary.md";
  public static final String PAGE = "report.html";

  private Reports() {}

  /**
   * Writes the three reports into a folder, and warnings about the sources to standard error.
   *
   * @param sources result folders or their {@code raw.jsonl} files
   * @return the headline tables, as lines for a terminal
   */
  public static String write(List<Path> sources, Path out) throws IOException {
    // Tablesaw scans the class path on first use, which takes as long as reading a small set.
    Thread.startVirtualThread(() -> Table.create("first use"));
    // Tablesaw's first table scans the class path for a second, which the page need not wait for.
    CompletableFuture<Table> tablesawReady = CompletableFuture.supplyAsync(Table::create);
    List<ResultSet> sets = new ArrayList<>();
    for (Path source : sources) {
      for (ResultSet set : ResultSet.read(source)) {
        set.warnings()
            .forEach(warning -> System.err.println("warning: " + source + ": " + warning));
        sets.add(set);
      }
    }
    Study study = Study.of(sets);
    if (!Files.isDirectory(out)) {
      Files.createDirectories(out);
    }
    Graphs graphs = new Graphs(sources, out);
    String page = Page.render(study, graphs);
    tablesawReady.join();
    replace(out.resolve(CSV), Csv.render(study));
    replace(out.resolve(MARKDOWN), Markdown.render(study, graphs));
    replace(out.resolve(PAGE), page);
    return Terminal.render(study);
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

  /** Writes beside the file and then renames, so that a full disk leaves the old one whole. */
  private static void replace(Path file, String text) throws IOException {
    Path draft =
        file.resolveSibling("." + file.getFileName() + "." + ProcessHandle.current().pid());
    try {
      Files.write(draft, text.getBytes(UTF_8));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      throw e;
    } catch (IOException e) {
      // The message for a full disk names no file.
      throw new IOException(file + ": " + e.getMessage(), e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
