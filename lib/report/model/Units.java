package lib.report.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import lib.jmh.driver.ScoreUnit;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Hazard;
import lib.results.Metric;
import lib.results.Metrics;

/** Numbers for people: three significant digits and a unit. A missing number is empty. */
public final class Units {
  private static final MathContext DIGITS = new MathContext(3);

  /** A number with more zeros than this gets an exponent. */
  private static final int MOST_PLACES = 12;

  private Units() {}

  /** A value of a metric, as every report writes it. */
  public static String of(Metric metric, double value) {
    if (Metrics.isScore(metric)) {
      return score(new ScoreUnit(metric.unit()), value);
    } else if (metric.equals(Metrics.OUTCOME)) {
      return value >= 0 && value <= 2 ? Hazard.OUTCOMES.get((int) Math.ceil(value)) : "";
    } else if (metric.equals(Metrics.SWITCHES_PER_OP) && value < 0.01) {
      // Fewer are the timer's and other threads', and vary widely.
      return "under 0.01";
    } else if (metric.equals(Metrics.CORES_USED) || metric.equals(Metrics.SWITCHES_PER_OP)) {
      return plain(value);
    } else if (metric.equals(Metrics.ALLOC_PER_OP)) {
      return bytes(Math.rint(value * 100) / 100);
    }
    return metric.equals(Metrics.RATE) ? count(value) : of(metric.unit(), value);
  }

  /** A score that would begin with many zeros is given in a smaller unit. */
  private static String score(ScoreUnit unit, double value) {
    if (!Double.isFinite(value)) {
      return "";
    } else if (unit.isThroughput()) {
      boolean isSmall = value > 0 && value < 0.01;
      return isSmall ? count(unit.rateOf(value)) + " ops/s" : count(value) + " " + unit.text();
    } else if (value < 0.01) {
      return time(1e9 / unit.rateOf(value)) + "/op";
    }
    String digits = plain(value);
    return (value < 1000 ? digits : "%,.0f".formatted(new BigDecimal(digits))) + " " + unit.text();
  }

  /** A metric's name within a sentence, such as {@code memory}. */
  public static String noun(Metric metric) {
    if (Metrics.isScore(metric)) {
      return metric.better() == Better.HIGHER ? "throughput" : "time";
    } else if (metric.equals(Metrics.BYTES_PER_TASK)
        || metric.equals(Metrics.HEAP_BYTES_PER_TASK)) {
      return metric.equals(Metrics.BYTES_PER_TASK) ? "memory" : "live heap";
    }
    return metric.name().equals(Figure.FAILURES.name()) ? "failures" : metric.title();
  }

  /** A value in one of the units of {@link Metric}, or in any other, which follows it as text. */
  public static String of(String unit, double value) {
    if (!Double.isFinite(value)) {
      return "";
    }
    return switch (unit) {
      case Metric.COUNT -> isTally(value) ? Long.toString(Math.round(value)) : count(value);
      case Metric.NANOSECONDS -> time(value);
      case Metric.BYTES -> bytes(value);
      case Metrics.MILLISECONDS -> time(value * 1e6);
      case Metrics.KIBIBYTES -> bytes(value * 1024);
      case "×" -> rounded(value) + unit;
      case Metric.PER_SECOND -> count(value) + unit;
      case Metric.PERCENT -> plain(value) + unit;
      case Metric.SHARE -> plain(value * 100) + "%";
      default -> count(value) + " " + unit;
    };
  }

  /** Whether to print a count as a whole number instead of three significant digits. */
  private static boolean isTally(double value) {
    return Math.abs(value) < 100_000 && (value % 1 == 0 || Math.abs(value) >= 100);
  }

  /** Such as {@code 13.2M}. */
  public static String count(double value) {
    return scaled(value, 1000, List.of("", "K", "M", "G", "T"));
  }

  /** Such as {@code 140 ns}. */
  public static String time(double nanoseconds) {
    return scaled(nanoseconds, 1000, List.of(" ns", " µs", " ms", " s"));
  }

  /** Such as {@code 2.69 KiB}. */
  public static String bytes(double bytes) {
    return scaled(bytes, 1024, List.of(" B", " KiB", " MiB", " GiB", " TiB"));
  }

  /** Such as {@code 0.425×}. */
  public static String times(double ratio) {
    return scaled(ratio, 1, List.of("×"));
  }

  /** A ratio for a sentence: {@code 12}, {@code 0.50}, and just over 1, {@code 1.08}. */
  public static String rounded(double ratio) {
    if (!Double.isFinite(ratio)) {
      return "∞";
    }
    int digits = ratio >= 0.995 && ratio < 1.195 ? 3 : 2;
    BigDecimal rounded = BigDecimal.valueOf(ratio).round(new MathContext(ratio < 1 ? 2 : digits));
    return rounded.setScale(rounded.scale() + digits - rounded.precision()).toPlainString();
  }

  public static String plain(double value) {
    return scaled(value, 1, List.of(""));
  }

  /** A size, shortened only where that loses nothing: {@code 10K}, but {@code 10001}. */
  public static String size(long size) {
    if (size % 1_000_000 == 0) {
      return size / 1_000_000 + "M";
    }
    return size % 1000 == 0 ? size / 1000 + "K" : Long.toString(size);
  }

  /** Such as {@code 1 run} or {@code 2 runs}. */
  public static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String scaled(double value, double step, List<String> units) {
    if (!Double.isFinite(value)) {
      return "";
    }
    int unit = 0;
    double scaled = value;
    while (Math.abs(scaled) >= step - 0.5 && unit < units.size() - 1) {
      scaled /= step;
      unit++;
    }
    BigDecimal rounded = BigDecimal.valueOf(scaled).round(DIGITS);
    if (Math.abs(rounded.scale()) > MOST_PLACES) {
      return rounded + units.get(unit);
    }
    int decimals = scaled == 0 ? 0 : rounded.scale() + DIGITS.getPrecision() - rounded.precision();
    return rounded.setScale(decimals).toPlainString() + units.get(unit);
  }
}
