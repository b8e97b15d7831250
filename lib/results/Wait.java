package lib.results;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * How much a cell's threads waited in one way, in a run under the flight recorder that is no
 * sample.
 *
 * @param threads how many were waiting, as a mean over the timed passes
 * @param frame the innermost frame outside the JDK at which they waited longest, or empty
 */
public record Wait(Cell cell, Kind kind, double threads, String frame) {
  public Wait {
    JsonFile.require("cell", cell);
    JsonFile.require("kind", kind);
    JsonFile.require("frame", frame);
  }

  /** What they waited in. */
  public enum Kind {
    /** A virtual thread that blocked, and could not leave its carrier. */
    PINNED,
    /** A monitor, or one of the JDK's locks. */
    LOCK;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
