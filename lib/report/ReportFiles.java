package lib.report;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lib.report.write.DetailsMarkdown;
import lib.report.write.Summary;
import lib.report.write.page.Page;
import lib.results.BadInput;
import lib.results.WholeFile;

/** Keeps the reports from replacing or deleting a file that something else wrote. */
public final class ReportFiles {
  /** The subfolder for the reports if the result folder has foreign files with the same names. */
  private static final String ASIDE = "handoff";

  private static final int BYTES_TO_TELL = 4096;

  /** By file name, text that every release has written near the top of that report. */
  private static final Map<String, String> SIGNS =
      Map.ofEntries(
          Map.entry(Reports.CSV, "speedup_over_sequential"),
          Map.entry(Reports.COMPARISON, "p_uncorrected"),
          Map.entry(Reports.SIZING, "cpu_ns_per_request"),
          Map.entry(Reports.CROSSOVER, "work_low_ns"),
          Map.entry(Reports.MARKDOWN, "# Handoff results"),
          Map.entry(Summary.DETAILS, DetailsMarkdown.TITLE),
          Map.entry(Summary.CHART, Page.SVG_SIGN),
          Map.entry(Summary.CPU_CHART, Page.SVG_SIGN),
          Map.entry(Reports.PAGE, "<title>Handoff results"));

  private ReportFiles() {}

  /** The result folder itself, or a subfolder if a report would replace a foreign file there. */
  public static Path folderFor(Path results) throws IOException {
    Optional<Path> foreign = foreignIn(results, SIGNS);
    foreign.ifPresent(
        file ->
            System.err.println("note: Handoff did not write " + file + ", so it is left alone"));
    return foreign.isEmpty() ? results : results.resolve(ASIDE);
  }

  public static void requireOurs(Path folder, Set<Export> exports) throws IOException {
    Map<String, String> signs = new HashMap<>(SIGNS);
    exports.forEach(export -> signs.put(export.file, export.sign));
    Optional<Path> foreign = foreignIn(folder, signs);
    if (foreign.isPresent()) {
      throw new BadInput(
          "Handoff did not write "
              + foreign.get()
              + " and will not replace it; choose another --out");
    }
  }

  /** The exports that an earlier report left in the folder. They are rewritten to stay current. */
  static Set<Export> exportsIn(Path folder) throws IOException {
    Set<Export> found = EnumSet.noneOf(Export.class);
    for (Export export : Export.values()) {
      if (Files.isRegularFile(folder.resolve(export.file))
          && foreignIn(folder, Map.of(export.file, export.sign)).isEmpty()) {
        found.add(export);
      }
    }
    return found;
  }

  /** Writes each text to its file, and deletes the report files that are not among them. */
  static void replace(Path folder, Map<String, String> texts) throws IOException {
    for (Map.Entry<String, String> text : texts.entrySet()) {
      WholeFile.replace(folder.resolve(text.getKey()), text.getValue());
    }
    for (String name : SIGNS.keySet()) {
      if (!texts.containsKey(name)) {
        Files.deleteIfExists(folder.resolve(name));
      }
    }
  }

  private static Optional<Path> foreignIn(Path folder, Map<String, String> signs)
      throws IOException {
    for (Map.Entry<String, String> sign : new TreeMap<>(signs).entrySet()) {
      Path file = folder.resolve(sign.getKey());
      if (Files.isRegularFile(file)) {
        try (InputStream bytes = Files.newInputStream(file)) {
          String top = new String(bytes.readNBytes(BYTES_TO_TELL), StandardCharsets.UTF_8);
          if (!top.matches("[\\s\\[\\]]*") && !top.contains(sign.getValue())) {
            return Optional.of(file);
          }
        }
      }
    }
    return Optional.empty();
  }
}
