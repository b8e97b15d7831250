package lib.runner.plan;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lib.results.BadInput;
import org.apache.tools.ant.BuildException;
import org.apache.tools.ant.types.Commandline;

/** Splits a flag's value into words as a POSIX shell does. No shell sees it, so nothing expands. */
public final class Words {
  private static final Pattern QUOTED_ESCAPED_OR_BLANK =
      Pattern.compile("'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|\\\\.|\\s", Pattern.DOTALL);

  private Words() {}

  public static List<String> of(String flag, String text) {
    // Ant knows quotes and spaces, so backslashes and other blanks are first spelt as those.
    String plain =
        QUOTED_ESCAPED_OR_BLANK
            .matcher(text)
            .replaceAll(part -> Matcher.quoteReplacement(respelt(part.group())));
    try {
      return List.of(Commandline.translateCommandline(plain));
    } catch (BuildException unbalanced) {
      throw new BadInput(flag + " has a quote that is not closed: " + text);
    }
  }

  private static String respelt(String part) {
    return switch (part.charAt(0)) {
      case '\'' -> part;
      case '"' ->
          quoted(part.substring(1, part.length() - 1).replaceAll("\\\\(?:([\"\\\\$`])|\n)", "$1"));
      case '\\' -> part.endsWith("\n") ? "" : quoted(part.substring(1));
      default -> " ";
    };
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "'\"'\"'") + "'";
  }
}
