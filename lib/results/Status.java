package lib.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** How a run ended. Only an {@code ok} run is a sample. */
public enum Status {
  OK,
  /** It finished, but its answer or its echo of the request was wrong. */
  INVALID,
  ERROR,
  TIMEOUT,
  SKIPPED;

  public boolean isFailure() {
    return this != OK && this != SKIPPED;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
