package lib.family;

import java.util.Map;
import java.util.Objects;
import lib.harness.Durations;

/** A size, and a value for every parameter of the family. */
public record Work(long size, Map<String, String> params) {
  public String param(String name) {
    return Objects.requireNonNull(params.get(name), () -> "no parameter " + name);
  }

  public long count(String name) {
    return Long.parseLong(param(name));
  }

  public long nanos(String name) {
    return Durations.parse(param(name)).orElseThrow();
  }

  /** The capacity parameter, where an unbounded channel holds every message. */
  public long capacity() {
    return param("capacity").equals("unbounded") ? size : count("capacity");
  }
}
