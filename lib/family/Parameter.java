package lib.family;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import lib.harness.Durations;

/**
 * A setting of a family that {@code --param} can change. Its values are the whole numbers from
 * {@code least} to {@code most}, if that range has any, and the {@code words}.
 *
 * @param alwaysSent false if it is sent only when it differs from its default, so that programs
 *     which do not know it still run the default
 * @param isTime whether its numbers are times such as {@code 20ms}, with bounds in nanoseconds
 */
public record Parameter(
    String name,
    String defaultValue,
    long least,
    long most,
    List<String> words,
    boolean alwaysSent,
    boolean isTime) {

  public Parameter(
      String name,
      String defaultValue,
      long least,
      long most,
      List<String> words,
      boolean alwaysSent) {
    this(name, defaultValue, least, most, words, alwaysSent, false);
  }

  public static Parameter time(String name, Duration defaultValue, Duration least, Duration most) {
    String text = Durations.format(defaultValue.toNanos());
    return new Parameter(name, text, least.toNanos(), most.toNanos(), List.of(), true, true);
  }

  public static Parameter count(String name, long defaultValue, long least, long most) {
    return new Parameter(name, Long.toString(defaultValue), least, most, List.of(), true);
  }

  /** A choice among words, of which the first is the default. */
  public static Parameter choice(String name, String... words) {
    return new Parameter(name, words[0], 0, -1, List.of(words), true);
  }

  /** A channel's buffer, from none to {@code unbounded}. */
  public static Parameter capacity(long defaultValue) {
    return new Parameter(
        "capacity", Long.toString(defaultValue), 0, 1 << 30, List.of("unbounded"), true);
  }

  /** Steps of splitmix64 that go with each operation. The runner turns a time into steps. */
  public static Parameter work() {
    return new Parameter("work", "0", 0, 1_000_000, List.of("auto"), false);
  }

  /** The size up to which a node of a fork-join tree starts no tasks. */
  public static Parameter cutoff(long defaultValue, long least) {
    return count("cutoff", defaultValue, least, 1_000_000_000).optional();
  }

  public boolean takesNumbers() {
    return least <= most;
  }

  /** The values it takes, in words. */
  public String valuesText() {
    List<String> choices = new ArrayList<>(words);
    if (equals(work())) {
      choices.addFirst("a time up to 1ms");
    }
    if (takesNumbers()) {
      choices.addFirst(
          isTime
              ? "a time with its unit, " + Durations.format(least) + " to " + Durations.format(most)
              : least + " to " + most);
    }
    return String.join(" or ", choices);
  }

  public Parameter optional() {
    return new Parameter(name, defaultValue, least, most, words, false, isTime);
  }
}
