package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tests.support.Sandbox;

/** The docs' links to files and headings. */
class LinksTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)");

  @ParameterizedTest
  @MethodSource("tests.support.Manual#pages")
  void theLinksLeadSomewhere(String page) throws IOException {
    Path from = Sandbox.ROOT.resolve(page);
    for (var link : LINK.matcher(Files.readString(from)).results().toList()) {
      Path target = link.group(1).isEmpty() ? from : from.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(Files.readAllLines(target))
            .filteredOn(line -> line.startsWith("#"))
            .map(line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase())
            .contains(link.group(2));
      }
    }
  }
}
