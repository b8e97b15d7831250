package lib.harness;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Times as people type them: {@code 200us}, {@code 0.2 ms}, {@code 90 seconds}, {@code 1h30m}. */
public final class Durations {
  private static final List<String> UNITS = List.of("ns", "us", "ms", "s");

  /** Each unit's spellings, largest first, and its nanoseconds. */
  private static final List<String> SPELLINGS =
      List.of("h|hrs?|hours?", "m|mins?|minutes?", "s|secs?|seconds?", "ms", "us", "ns");

  private static final long[] NANOS = {
    3_600_000_000_000L, 60_000_000_000L, 1_000_000_000, 1_000_000, 1_000, 1
  };

  private static final String AMOUNT = "(?:(\\d{1,12}(?:\\.\\d{1,9})?|\\.\\d{1,9}) *(?:%s) *)?";
  private static final Pattern TIME =
      Pattern.compile(SPELLINGS.stream().map(AMOUNT::formatted).collect(Collectors.joining()));

  private Durations() {}

  /** The nanoseconds, or nothing for a text that is no time. Only 0 needs no unit. */
  public static OptionalLong parse(String text) {
    String plain =
        text.strip().toLowerCase(Locale.ROOT).replace("_", "").replaceAll("[\\u00b5\\u03bc]", "u");
    Matcher parts = TIME.matcher(plain.equals("0") ? "0s" : plain);
    if (plain.isEmpty() || !parts.matches()) {
      return OptionalLong.empty();
    }
    BigDecimal nanos = BigDecimal.ZERO;
    for (int unit = 0; unit < NANOS.length; unit++) {
      String amount = parts.group(unit + 1);
      if (amount != null) {
        nanos = nanos.add(new BigDecimal(amount).multiply(BigDecimal.valueOf(NANOS[unit])));
      }
    }
    try {
      return OptionalLong.of(nanos.longValueExact());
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
