package lib.family;

import java.util.List;
import java.util.Optional;

/**
 * What {@code workloads/FAMILY/Definition.java} tells the runner. It runs in the runner, and shares
 * no code with the programs whose answers it checks.
 */
public interface Family {
  List<Case> cases();

  /** The right answer of one pass. */
  Expected expected(Work work);

  default List<Parameter> parameters() {
    return List.of();
  }

  /** The largest size that the programs can represent. */
  default long largestSize() {
    return Integer.MAX_VALUE;
  }

  /** What a size has to be, such as "a power of 2", if this one is not. */
  default Optional<String> sizeRuleBrokenBy(long size) {
    return Optional.empty();
  }

  /** The most tasks that can be alive at once, for the memory and thread estimates. */
  default long liveTasks(Work work) {
    return 2;
  }

  /** The most bytes of buffers and data that can be alive at once, for the memory estimate. */
  default double dataBytes(Work work) {
    return 0;
  }

  /** Whether memory is the point, so that a JVM starts from a small heap and lets it grow. */
  default boolean aboutFootprint() {
    return false;
  }

  /** What {@code run.java --verify} asks of each implementation. */
  default List<Probe> probes() {
    return List.of();
  }
}
