package lib.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How far an implementation is from what its runtime ships. */
public enum Tier {
  BASELINE,
  STOCK,
  LIBRARY,
  TUNED,
  /** A program given with {@code --external}, of which nothing is known. */
  EXTERNAL;

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
