package tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pages of the docs, and the commands that they show. */
public final class Manual {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```sh\\n(.*?)^```$");

  private Manual() {}

  public static List<String> pages() throws IOException {
    try (Stream<Path> files = Files.walk(Sandbox.ROOT.resolve("docs"))) {
      Stream<String> names = files.map(file -> Sandbox.ROOT.relativize(file).toString());
      return Stream.concat(Stream.of("README.md"), names.filter(name -> name.endsWith(".md")))
          .sorted()
          .toList();
    }
  }

  /** The text of each of a page's shell blocks. */
  public static List<String> blocksOf(String page) throws IOException {
    String text = Files.readString(Sandbox.ROOT.resolve(page));
    return BLOCK.matcher(text).results().map(block -> block.group(1)).toList();
  }
}
