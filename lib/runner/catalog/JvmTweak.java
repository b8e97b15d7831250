package lib.runner.catalog;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A tweak that any script can have, because it is all in the JVM's command line. */
public enum JvmTweak {
  /**
   * Our scheduler for virtual threads. The script is told of it, and checks that it is in place.
   */
  SCHEDULER,
  /** No preset includes it, since JDK 21 would not start. */
  COMPACT_HEADERS;

  static Optional<JvmTweak> named(String name) {
    return Stream.of(values()).filter(tweak -> tweak.toString().equals(name)).findAny();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
