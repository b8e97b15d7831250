package tests.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tests.support.Manual;
import tests.support.Sandbox;

/** What the docs say was measured, against what was. */
class FiguresTest {
  private static final String REWRITE = "HANDOFF_REWRITE_FIGURES";
  private static final Path VALIDATION = Sandbox.ROOT.resolve("tests/validation");
  private static final Pattern OUTPUT = Pattern.compile("(?ms)^```text\\n(.*?)^```$");
  private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`]*`");
  private static final Pattern RATIO = Pattern.compile("\\d(×| times (as|the|faster|slower))");

  private static Figures figures;

  @BeforeAll
  static void read() throws IOException {
    figures = new Figures(new Reference(Sandbox.ROOT.resolve("results/reference")));
  }

  static List<String> guides() throws IOException {
    return Manual.pages().stream().filter(page -> page.startsWith("docs/guides/")).toList();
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

  @Test
  void aWrongFigureIsPutRight() {
    String table = "<!--each:ratio:ROW:COLUMN:go-->\n| | `go` | `rayon` |\n| - | - | - |\n";
    assertThat(figures.refreshed("7.5<!--ratio:spsc:go:go-->\n" + table + "| `spsc` | 2 | 3 |\n"))
        .matches("(?s)1(\\.0)?<!--ratio:spsc:go:go-->\n.*\\| `spsc` \\| 1(\\.0)? \\| \\|\n");
  }

  @ParameterizedTest
  @MethodSource("guides")
  void aGuideQuotesWhatItsCommandsPrinted(String guide) throws IOException {
    String name = Path.of(guide).getFileName().toString().replace(".md", ".txt");
    List<String> quoted =
        OUTPUT
            .matcher(textOf(guide))
            .results()
            .flatMap(block -> block.group(1).lines())
            .filter(line -> !line.isBlank())
            .toList();
    assertThat(quoted).isNotEmpty();
    assertThat(Files.readAllLines(VALIDATION.resolve("printed").resolve(name)))
        .containsSubsequence(quoted);
  }

  static List<String> checksOfTheInstrument() throws IOException {
    try (Stream<Path> files = Files.list(VALIDATION)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(it -> it.contains("-"))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("checksOfTheInstrument")
  void theMethodQuotesTheCommandAndTheConclusionOfEachCheck(String script) throws IOException {
    List<String> printed = Files.readAllLines(VALIDATION.resolve("printed/" + script + ".txt"));
    assertThat(printed.getLast()).matches("(Met|Missed): .*");
    assertThat(textOf("docs/method.md").replaceAll("[`*]", "").lines())
        .filteredOn(line -> line.startsWith("| " + script))
        .singleElement(STRING)
        .startsWith("| " + printed.getFirst() + " | ")
        .endsWith(" | " + printed.getLast() + " |");
  }
}
