package lib.report;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import lib.results.BadInput;
import lib.results.WholeFile;

/** Keeps the reports from replacing or deleting a file that something else wrote. */
public final class ReportFiles {
  /** Where the reports go in a result folder whose own files have their names. */
  private static final String ASIDE = "handoff";

  private static final int BYTES_TO_TELL = 4096;

  /** What every release has put near the top of each. */
  private static final Map<String, String> SIGNS =
      Map.of(
          Reports.CSV, "speedup_over_sequential",
          Reports.COMPARISON, "p_uncorrected",
          Reports.MARKDOWN, "# Handoff results",
          Reports.PAGE, "<title>Handoff results");

  private ReportFiles() {}

  /** The folder for the reports of this result folder. */
  public static Path folderFor(Path results) throws IOException {
    Optional<Path> foreign = foreignIn(results);
    foreign.ifPresent(
        file ->
            System.err.println("note: Handoff did not write " + file + ", so it is left alone"));
    return foreign.isEmpty() ? results : results.resolve(ASIDE);
  }

  public static void requireOurs(Path folder) throws IOException {
    Optional<Path> foreign = foreignIn(folder);
    if (foreign.isPresent()) {
      throw new BadInput(
          "Handoff did not write "
              + foreign.get()
              + " and will not replace it; choose another --out");
    }
  }

  /** Writes these, and deletes those of an earlier report that this one lacks. */
  static void replace(Path folder, Map<String, String> texts) throws IOException {
    for (String name : new TreeSet<>(SIGNS.keySet())) {
      String text = texts.get(name);
      if (text == null) {
        Files.deleteIfExists(folder.resolve(name));
      } else {
        WholeFile.replace(folder.resolve(name), text);
      }
    }
  }

  private static Optional<Path> foreignIn(Path folder) throws IOException {
    for (Map.Entry<String, String> sign : new TreeMap<>(SIGNS).entrySet()) {
      Path file = folder.resolve(sign.getKey());
      if (Files.isRegularFile(file)) {
        try (InputStream bytes = Files.newInputStream(file)) {
          String top = new String(bytes.readNBytes(BYTES_TO_TELL), StandardCharsets.UTF_8);
          if (!top.isEmpty() && !top.contains(sign.getValue())) {
            return Optional.of(file);
          }
        }
      }
    }
    return Optional.empty();
  }
}
