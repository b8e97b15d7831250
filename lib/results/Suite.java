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
 * @param tracedMs how long it took to find what each benchmark runs, which counts towards a budget
 */
public record Suite(
    @Nullable String score,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Unmatched> unmatched,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Reached> reached,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) long tracedMs) {
  public Suite {
    reached = reached == null ? List.of() : reached;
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

  /**
   * What a benchmark ran of the code that differs between a variant's build and its base's.
   *
   * @param cell the variant's
   * @param changed methods, and classes that differ as a whole
   */
  public record Reached(Cell cell, List<String> changed) {
    public Reached {
      JsonFile.require("cell", cell);
      JsonFile.require("changed", changed);
    }
  }

  /** Why, in the word of its verdict. */
  public enum Reason {
    /** Only the newer build has it. That runs it once, to show that it works. */
    ADDED,
    REMOVED,
    /** It runs none of the code that differs. */
    UNTOUCHED;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
