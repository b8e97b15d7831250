package lib.report.model;

import java.util.regex.Pattern;

/** Makes a program's or a user's words safe to print. */
public final class Text {
  private static final Pattern BREAKS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private Text() {}

  /** The text without line breaks, or the control characters that a terminal would obey. */
  public static String oneLine(String text) {
    return BREAKS.matcher(text).replaceAll(" ").strip();
  }
}
