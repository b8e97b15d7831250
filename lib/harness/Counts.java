package lib.harness;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whole numbers as people type them: {@code 1000}, {@code 1_000}, {@code 10k}, {@code 1.5M}. */
public final class Counts {
  // A fraction needs a suffix, because 1.000 is a thousand in half of Europe.
  private static final Pattern COUNT =
      Pattern.compile("([0-9]{1,19}(?:\\.[0-9]{1,9}(?=[kmg]))?)([kmg]?)");

  private Counts() {}

  /** The number, or nothing if the text is not a whole number from 0 to 2^63 - 1. */
  public static OptionalLong parse(String text) {
    Matcher parts = COUNT.matcher(text.strip().replace("_", "").toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      return OptionalLong.empty();
    }
    int zeros = parts.group(2).isEmpty() ? 0 : 3 + 3 * "kmg".indexOf(parts.group(2));
    try {
      // Loading BigDecimal takes 30 ms, and the runner sends plain digits.
      return OptionalLong.of(
          zeros == 0
              ? Long.parseLong(parts.group(1))
              : new BigDecimal(parts.group(1)).movePointRight(zeros).longValueExact());
    } catch (ArithmeticException | NumberFormatException fractionOrOverflow) {
      return OptionalLong.empty();
    }
  }
}
