package lib.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a plan says of JMH benchmarks beyond its cells.
 *
 * @param score the secondary result that {@code --score} named
 */
public record Suite(
    @Nullable String score, @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Unmatched> unmatched) {
  public Suite {
    unmatched = unmatched == null ? List.of() : unmatched;
  }

  /**
   * A benchmark for which a variant and its base play no matches.
   *
   * @param cell the variant's, whichever side has the benchmark
   */
  public record Unmatched(Cell cell, Benchmark benchmark, Reason reason) {
    public Unmatched {
      JsonFile.require("cell", cell);
      JsonFile.require("benchmark", benchmark);
      JsonFile.require("reason", reason);
    }
  }

  /** Why, in the word of its verdict. */
  public enum Reason {
    /** Only the newer build has it. That runs it once, to show that it works. */
    ADDED,
    REMOVED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
