package lib.runner.catalog;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** The files from which {@code java} takes arguments. */
public final class ArgumentFiles {
  private static final Pattern ESCAPE = Pattern.compile("\\\\\\R\\s*|\\\\.");

  /** Linux takes 128 KiB in one argument, and a character has up to three bytes. */
  private static final int LONGEST_WORD = 40_000;

  private static final Charset NATIVE = Charset.forName(System.getProperty("native.encoding"));

  /** In an {@code @file}, a line's end closes a quote, unless it is escaped. */
  private static final String QUOTED =
      "\"(?:[^\"\\\\\\r"
          + "\\n"
          + "]++|\\\\\\R\\s*+|\\\\.)*+\"?|'(?:[^'\\\\\\r"
          + "\\n"
          + "]++|\\\\\\R\\s*+|\\\\.)*+'?";

  private static final Pattern AT_FILE_WORD =
      Pattern.compile("(?:[^\\s\"'#]++|" + QUOTED + ")++(?:#.*)?|#.*");
  private static final Pattern AT_FILE_PART = Pattern.compile(QUOTED + "|#.*");

  /** VMOptionsFile and Flags files have quotes, but no escapes. */
  private static final Pattern PLAIN_QUOTED = Pattern.compile("\"[^\"]*+\"|'[^']*+'");

  private static final Pattern OPTIONS_FILE_WORD =
      Pattern.compile("(?:[^\\s\"']++|" + PLAIN_QUOTED + ")++");

  private ArgumentFiles() {}

  /**
   * Replaces each argument file with its content, so that the runner treats those options as typed.
   * A file that cannot be read is left for the JVM to complain of.
   */
  public static List<String> expanded(List<String> options, Path folder) {
    // In this order: an @file may name a VMOptionsFile, which may name a Flags file.
    List<String> all = options;
    for (String kind : List.of("@", "-XX:VMOptionsFile=", "-XX:Flags=")) {
      all = all.stream().flatMap(option -> contentOf(option, kind, folder)).toList();
    }
    return all;
  }

  /** A {@code java} command, in which each word that is too long to pass is in a file instead. */
  public static List<String> shortened(List<String> command, Path scratch) throws IOException {
    List<String> words = new ArrayList<>();
    for (String word : command) {
      if (word.length() <= LONGEST_WORD) {
        words.add(word);
      } else {
        String escaped =
            word.replaceAll("[\\\\\"]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r");
        Path file = scratch.resolve(words.size() + ".args");
        words.add("@" + Files.writeString(file, '"' + escaped + '"', NATIVE));
      }
    }
    return words;
  }

  private static Stream<String> contentOf(String option, String kind, Path folder) {
    if (!option.startsWith(kind)) {
      return Stream.of(option);
    }
    String text;
    try {
      text =
          new String(Files.readAllBytes(folder.resolve(option.substring(kind.length()))), NATIVE);
    } catch (IOException | InvalidPathException _) {
      return Stream.of(option);
    }
    return switch (kind) {
      case "@" -> wordsOfAtFile(text);
      case "-XX:Flags=" ->
          wordsOfOptionsFile(text.replaceAll("(?m)(^|\\s)#.*", "")).map(flag -> "-XX:" + flag);
      default -> wordsOfOptionsFile(text);
    };
  }

  private static Stream<String> wordsOfAtFile(String text) {
    return AT_FILE_WORD
        .matcher(text)
        .results()
        .map(word -> replaced(AT_FILE_PART, word.group(), ArgumentFiles::unquoted))
        .filter(word -> !word.isEmpty());
  }

  private static Stream<String> wordsOfOptionsFile(String text) {
    return OPTIONS_FILE_WORD
        .matcher(text)
        .results()
        .map(
            word ->
                replaced(PLAIN_QUOTED, word.group(), part -> part.substring(1, part.length() - 1)));
  }

  private static String unquoted(String part) {
    if (part.startsWith("#")) {
      return "";
    }
    String inside = Strings.CS.removeEnd(part.substring(1), part.substring(0, 1));
    return replaced(
        ESCAPE,
        inside,
        escape ->
            switch (escape.charAt(1)) {
              case '\n', '\r' -> "";
              case 'n', 'r', 't', 'f' -> escape.translateEscapes();
              default -> escape.substring(1);
            });
  }

  private static String replaced(Pattern pattern, String text, UnaryOperator<String> by) {
    return pattern
        .matcher(text)
        .replaceAll(part -> Matcher.quoteReplacement(by.apply(part.group())));
  }
}
