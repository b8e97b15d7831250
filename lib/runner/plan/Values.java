package lib.runner.plan;

import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.harness.Counts;
import lib.harness.Durations;
import lib.results.Meta;
import lib.runner.catalog.Names;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converters for the values of flags, as people type them. */
public final class Values {
  /** What parts the items of a list. */
  static final String COMMAS = "(?<=[^\\s,])\\s*,[\\s,]*";

  private static final Duration LONGEST_TIME = Duration.ofDays(7);

  private Values() {}

  /** The two sides of {@code NAME=VALUE}. */
  public record Named(String name, String value) {}

  static long count(String text, long least, long most) {
    if (text.strip().matches("0[0-9]{2}")) {
      throw new TypeConversionException(
          "commas separate values, so '%s' stands alone; write thousands as 1_000 or 1k"
              .formatted(text));
    }
    long count = Counts.parse(text).orElse(-1);
    return checked(
        count,
        count >= least && count <= most,
        "a whole number from %d to %d".formatted(least, most),
        text);
  }

  private static <T> T checked(T value, boolean fits, String needed, String text) {
    if (!fits) {
      throw new TypeConversionException("it needs " + needed + ", not '" + text + "'");
    }
    return value;
  }

  private static Duration time(long nanos, Duration least, String needed, String text) {
    Duration time = Duration.ofNanos(nanos);
    return checked(
        time, time.compareTo(least) >= 0 && time.compareTo(LONGEST_TIME) <= 0, needed, text);
  }

  static final class Name implements ITypeConverter<String> {
    @Override
    public String convert(String text) {
      String name = StringUtils.strip(text.strip(), ", ");
      return checked(name, !name.isEmpty(), "a value", text);
    }
  }

  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      return count(text, 1, Long.MAX_VALUE);
    }
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) count(text, 1, Planner.MOST_RUNS);
    }
  }

  static final class Passes implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      return (int) count(text, 0, 1_000_000);
    }
  }

  static final class Seed implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      long size = count(text.strip().replaceFirst("^[+-]?(0+(?=\\d))?", ""), 0, Long.MAX_VALUE);
      return text.strip().startsWith("-") ? -size : size;
    }
  }

  static final class Budget implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      return time(
          Durations.parse(text).orElse(0),
          Duration.ofSeconds(1),
          "a time with its unit, from 1s to 168h, such as 90s, 10m or 1h30m",
          text);
    }
  }

  static final class Slice implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      long nanos = Durations.parse(text).orElse(-1);
      return nanos == 0
          ? Duration.ZERO
          : time(nanos, Duration.ofMillis(1), "0, or a time from 1ms such as 50ms", text);
    }
  }

  /** A bare number is seconds. */
  static final class Timeout implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      String seconds =
          Counts.parse(text).stream().mapToObj(Long::toString).findAny().orElse(text.strip());
      // Java's own parser would also take 5d, 5f and 0x5p0 for five seconds.
      double bare =
          seconds.matches("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")
              ? Double.parseDouble(seconds)
              : 0;
      return time(
          Durations.parse(text).orElse((long) (bare * 1e9)),
          Duration.ofMillis(1),
          "more than 0 and at most 168h, such as 30s or 5m",
          text);
    }
  }

  static final class Assignment implements ITypeConverter<Named> {
    @Override
    public Named convert(String text) {
      Named named =
          new Named(
              StringUtils.substringBefore(text, '=').strip(),
              StringUtils.substringAfter(text, '=').strip());
      return checked(
          named, !named.name.isEmpty() && !named.value.isEmpty(), "a name, = and a value", text);
    }
  }

  /** With no flags, a variant is its base again, which shows the noise. */
  static final class Flags implements ITypeConverter<Named> {
    @Override
    public Named convert(String text) {
      return text.strip().matches("[^=]+=")
          ? new Named(StringUtils.chop(text.strip()).strip(), "")
          : new Assignment().convert(text);
    }
  }

  /** A bare ref names its variant itself. */
  static final class Ref implements ITypeConverter<Named> {
    @Override
    public Named convert(String text) {
      String name = StringUtils.strip(text.strip().replaceAll("[^\\p{L}\\p{N}_.-]+", "-"), "_.-");
      return new Assignment()
          .convert(text.contains("=") ? text : (name.isEmpty() ? "ref" : name) + "=" + text);
    }
  }

  static final class ProfileName implements ITypeConverter<Profile> {
    @Override
    public Profile convert(String text) {
      Optional<Profile> named =
          Stream.of(Profile.values())
              .filter(profile -> profile.toString().equals(Names.fold(text)))
              .findFirst();
      return checked(named, named.isPresent(), "smoke, quick, full or all", text).orElseThrow();
    }
  }

  static final class Share implements ITypeConverter<Sharding> {
    @Override
    public Sharding convert(String text) {
      Matcher given = Pattern.compile("\\s*(\\d{1,9})\\s*/\\s*(\\d{1,9})\\s*").matcher(text);
      var share =
          given.matches()
              ? new Sharding(Integer.parseInt(given.group(1)), Integer.parseInt(given.group(2)))
              : new Sharding(0, 0);
      boolean fits =
          share.index() >= 1 && share.index() <= share.count() && share.count() <= Meta.Shard.MOST;
      return checked(
          share,
          fits,
          "I/N such as 2/4, with I from 1 to N and N at most " + Meta.Shard.MOST,
          text);
    }
  }
}
