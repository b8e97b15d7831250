package tests.support;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** The commands that the docs show. */
public final class Manual {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```sh\\n(.*?)^```$");

  private Manual() {}

  /** The text of each of a page's shell blocks. */
  public static List<String> blocksOf(String page) throws IOException {
    String text = Files.readString(Sandbox.ROOT.resolve(page));
    return BLOCK.matcher(text).results().map(block -> block.group(1)).toList();
  }
}
