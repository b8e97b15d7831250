package tests.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import lib.report.Reports;
import lib.results.Format;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tests.support.Sandbox;

/** What the docs say was measured, against what was. */
class FiguresTest {
  private static final String REWRITE = "HANDOFF_REWRITE_FIGURES";
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`]*`");
  private static final Pattern RATIO = Pattern.compile("\\d(×| times (as|the|faster|slower))");

  private static Figures figures;

  @BeforeAll
  static void read() throws IOException {
    figures = new Figures(new Reference(Sandbox.ROOT.resolve("results/reference")));
  }

  private static String textOf(String page) throws IOException {
    return Files.readString(Sandbox.ROOT.resolve(page));
  }

  @ParameterizedTest
  @MethodSource("tests.support.Manual#pages")
  void everyFigureIsThatOfTheReferenceRun(String page) throws IOException {
    String refreshed = figures.refreshed(textOf(page));
    if (System.getenv(REWRITE) != null) {
      Files.writeString(Sandbox.ROOT.resolve(page), refreshed);
    }
    assertThat(textOf(page).lines())
        .as("set %s to write the figures anew, then read the sentences around them", REWRITE)
        .containsExactlyElementsOf(refreshed.lines().toList());
  }

  @ParameterizedTest
  @MethodSource("tests.support.Manual#pages")
  void noRatioLacksItsFormula(String page) throws IOException {
    String unchecked = Figures.INLINE.matcher(textOf(page)).replaceAll("");
    unchecked = CODE.matcher(Figures.TABLE.matcher(unchecked).replaceAll("")).replaceAll("");
    assertThat(unchecked).doesNotContainPattern(RATIO).doesNotContain("<!--");
  }

  @ParameterizedTest
  @MethodSource("tests.support.Manual#pages")
  void proseWrapsAt120Columns(String page) throws IOException {
    String prose = textOf(page).replaceAll("(?s)```.*?```|<!--.*?-->", "");
    assertThat(prose.lines().filter(line -> !line.matches(" *[|<].*")))
        .allMatch(line -> line.length() <= 120);
  }

  @Test
  void aWrongFigureIsPutRight() {
    String table = "<!--each:ratio:ROW:COLUMN:go-->\n| | `go` | `rayon` |\n| - | - | - |\n";
    assertThat(figures.refreshed("7.5<!--ratio:spsc:go:go-->\n" + table + "| `spsc` | 2 | 3 |\n"))
        .matches("(?s)1(\\.0)?<!--ratio:spsc:go:go-->\n.*\\| `spsc` \\| 1(\\.0)? \\| \\|\n");
  }

  @Test
  void aTableOfTheReportIsQuotedByItsWordsAndWithoutItsLinks(@TempDir Path folder)
      throws IOException {
    for (String name : List.of(Format.RAW, Format.META, Reports.CSV)) {
      Files.copy(
          Sandbox.ROOT.resolve("tests/released/results").resolve(name), folder.resolve(name));
    }
    Files.writeString(
        folder.resolve(Reports.MARKDOWN),
        """
        | On 2 CPUs | OS threads | Go |
        | --- | ---: | ---: |
        | Every message blocks (4 cases) | 0.1× | 3.1–7.0×[†](details.md#spsc-cap1) |
        """);
    String table = "<!--each:report-->\n| | Go |\n| - | - |\n| Every message blocks (4 cases) |";

    assertThat(new Figures(new Reference(folder)).refreshed(table + " 1× |\n"))
        .isEqualTo(table + " 3.1–7.0×† |\n");
  }
}
