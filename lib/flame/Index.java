//FILES flame/index.html=index.html

package lib.flame;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lib.report.write.Markdown;
import lib.report.write.page.Page;
import lib.results.Cell;
import lib.results.Status;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * {@code index.md} and {@code index.html}: each cell's figure, graph and hottest frames.
 *
 * @param about sentences on what the graphs and figures are
 * @param report the address of the report that the graphs belong to, or empty
 */
public record Index(List<String> about, String report, List<Listing> rows) {
  /** Rust's and C++'s generic names can fill a screen. The graph has them whole. */
  private static final int LONGEST_FRAME = 90;

  /** With no graph, {@code file} is empty and the one remark says why. */
  public record Listing(String label, String figure, String file, List<String> remarks) {}

  public static Index of(
      List<String> about, String report, List<Flame> flames, Map<Cell, String> figures) {
    List<Listing> rows = new ArrayList<>();
    for (Flame flame : flames) {
      List<String> remarks =
          flame.status() == Status.OK
              ? flame.hottest().stream().map(Index::describe).toList()
              : List.of(flame.status() + ": " + flame.reason());
      rows.add(
          new Listing(
              flame.label(), figures.getOrDefault(flame.cell(), ""), flame.file(), remarks));
    }
    return new Index(about, report, rows);
  }

  public void write(Path folder) throws IOException {
    Files.writeString(folder.resolve("index.md"), markdown());
    String style = IOUtils.resourceToString("/report/page.css", StandardCharsets.UTF_8);
    String html = Page.fill("flame/index.html", Map.of("index", this, "style", style));
    Files.writeString(folder.resolve("index.html"), html);
  }

  private String markdown() {
    List<String> lines = new ArrayList<>(List.of("# Flame graphs", ""));
    about.forEach(sentence -> lines.add(Markdown.escape(sentence)));
    lines.addAll(List.of("", "| cell | median | hottest frames |", "| --- | ---: | --- |"));
    for (Listing row : rows) {
      String label = Markdown.escape(row.label());
      lines.add(
          "| %s | %s | %s |"
              .formatted(
                  row.file().isEmpty() ? label : "[" + label + "](" + row.file() + ")",
                  Markdown.escape(row.figure()),
                  row.remarks().stream()
                      .map(Markdown::escape)
                      .collect(Collectors.joining("<br>"))));
    }
    return String.join("\n", lines) + "\n";
  }

  private static String describe(Stacks.Hot hot) {
    return Math.round(hot.percent())
        + "% "
        + StringUtils.abbreviateMiddle(hot.frame(), "…", LONGEST_FRAME);
  }
}
