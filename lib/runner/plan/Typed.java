package lib.runner.plan;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.harness.Counts;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.runner.catalog.Names;
import lib.runner.catalog.Program;
import lib.runner.host.Tool;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of flags as people type them. */
final class Typed {
  private static final Duration LONGEST_SPAN = Duration.ofDays(7);
  private static final Duration SHORTEST_SLICE = Duration.ofMillis(1);

  private static final Pattern DECIMAL =
      Pattern.compile("\\+?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

  private Typed() {}

  static Duration span(String flag, String text) {
    Duration span = Duration.ofNanos(Durations.parse(text).orElse(0));
    if (span.toSeconds() < 1 || span.compareTo(LONGEST_SPAN) > 0) {
      throw new BadInput(
          "%s needs a time with its unit, from 1s to %dh, such as 90s, 10m or 1h30m, not '%s'"
              .formatted(flag, LONGEST_SPAN.toHours(), text));
    }
    return span;
  }

  /** A bare number is seconds. */
  static Duration timeout(String text) {
    String seconds =
        Counts.parse(text).stream().mapToObj(Long::toString).findAny().orElse(text.strip());
    // Java's own parser would also take 5d, 5f and 0x5p0 for five seconds.
    double bare = DECIMAL.matcher(seconds).matches() ? Double.parseDouble(seconds) : 0;
    Duration timeout = Duration.ofNanos(Durations.parse(text).orElse((long) (bare * 1e9)));
    if (timeout.toMillis() < 1 || timeout.compareTo(LONGEST_SPAN) > 0) {
      throw new BadInput(
          "--timeout needs more than 0 and at most %dh, such as 30s or 5m, not '%s'"
              .formatted(LONGEST_SPAN.toHours(), text));
    }
    return timeout;
  }

  static long seed(String text) {
    String digits = text.strip().replaceFirst("^[+-]", "");
    long size = count("--seed", digits.replaceFirst("^0+(?=\\d)", ""), 0, Long.MAX_VALUE);
    return text.strip().startsWith("-") ? -size : size;
  }

  static Duration slice(String text) {
    Duration slice = Duration.ofNanos(Durations.parse(text).orElse(-1));
    if (!slice.isZero() && slice.compareTo(SHORTEST_SLICE) < 0) {
      throw new BadInput("--slice needs 0, or a time from 1ms such as 50ms, not '" + text + "'");
    }
    return slice;
  }

  /** The items of a comma-separated list that was given, in one or several arguments. */
  static List<String> items(String flag, List<String> arguments) {
    List<String> items =
        arguments.stream()
            .flatMap(argument -> Stream.of(argument.split(",")))
            .map(String::strip)
            .filter(item -> !item.isEmpty())
            .toList();
    if (items.isEmpty() && !arguments.isEmpty()) {
      throw new BadInput(flag + " needs a value");
    }
    return items;
  }

  static long count(String flag, String text, long least, long most) {
    if (text.matches("0[0-9]{2}")) {
      throw new BadInput(
          "%s: commas separate values, so '%s' stands alone; write thousands as 1_000 or 1k"
              .formatted(flag, text));
    }
    long count = Counts.parse(text).orElse(-1);
    if (count < least || count > most) {
      throw new BadInput(
          "%s needs a whole number from %d to %d, not '%s'".formatted(flag, least, most, text));
    }
    return count;
  }

  /** A shell leaves the ~ of NAME=~/file alone. */
  static Path path(String text, Path folder) {
    String userHome = Matcher.quoteReplacement(System.getProperty("user.home"));
    return folder.resolve(text.replaceFirst("^~(?=/|$)", userHome));
  }

  /** The two sides of {@code LEFT=RIGHT}. */
  record Assignment(String name, String value) {
    static Assignment parse(String flag, String form, String text) {
      String[] sides = text.split("=", 2);
      if (sides.length < 2 || sides[0].isBlank() || sides[1].isBlank()) {
        throw new BadInput(flag + " needs " + form + ", not '" + text + "'");
      }
      return new Assignment(sides[0].strip(), sides[1].strip());
    }
  }

  static Program.External external(String text, Path folder) {
    Assignment given = Assignment.parse("--external", "NAME=COMMAND", text);
    if (given.name().contains(",") || Names.isGlob(given.name())) {
      throw new BadInput("--external: a name has no comma, * or ?, unlike '" + given.name() + "'");
    }

    List<String> command =
        Files.isRegularFile(folder.resolve(given.value()))
            ? List.of(given.value())
            : Words.of("--external " + given.name(), given.value());
    String program = command.isEmpty() ? "" : command.getFirst();
    if (Tool.find(program, folder).isEmpty()) {
      throw new BadInput(
          "--external %s: '%s' is not an executable file or on PATH"
              .formatted(given.name(), program));
    }
    return new Program.External(given.name(), command, folder);
  }

  static final class ProfileName implements ITypeConverter<Profile> {
    @Override
    public Profile convert(String text) {
      return Stream.of(Profile.values())
          .filter(profile -> profile.toString().equals(Names.fold(text)))
          .findFirst()
          .orElseThrow(
              () -> new TypeConversionException("'" + text + "' is not smoke, quick, full or all"));
    }
  }
}
