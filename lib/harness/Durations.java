package lib.harness;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times as people type them: {@code 200us}, {@code 0.2 ms}, {@code 1s}. */
public final class Durations {
  private static final List<String> UNITS = List.of("ns", "us", "ms", "s");
  private static final Pattern TIME =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9}) *([num]?s)");

  private Durations() {}

  /** The nanoseconds, or nothing for a text that is no time. Only 0 needs no unit. */
  public static OptionalLong parse(String text) {
    String plain =
        text.strip().toLowerCase(Locale.ROOT).replace("_", "").replaceAll("[\\u00b5\\u03bc]", "u");
    Matcher parts = TIME.matcher(plain.equals("0") ? "0s" : plain);
    if (!parts.matches()) {
      return OptionalLong.empty();
    }
    try {
      int zeros = 3 * UNITS.indexOf(parts.group(2));
      return OptionalLong.of(new BigDecimal(parts.group(1)).movePointRight(zeros).longValueExact());
    } catch (ArithmeticException fractionOrOverflow) {
      return OptionalLong.empty();
    }
  }

  /** A whole number of the largest unit that gives one. */
  public static String format(long nanos) {
    long count = nanos;
    int unit = 0;
    while (count % 1000 == 0 && unit < UNITS.size() - 1) {
      count /= 1000;
      unit++;
    }
    return count + UNITS.get(unit);
  }
}
