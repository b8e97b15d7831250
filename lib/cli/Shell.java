package lib.cli;

import java.util.regex.Pattern;

/** Quotes the words of commands that are printed for the user to run. */
public final class Shell {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:,+=-]+");

  private Shell() {}

  /** The text as one word, in which a shell expands nothing. */
  public static String quoted(Object text) {
    String word = text.toString();
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
