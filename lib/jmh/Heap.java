package lib.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.results.JvmFlag;

/**
 * A benchmark's heap: as near to that of JMH's fork as a warm-up of a few seconds allows.
 *
 * @param firstMib how much of it is taken at the start
 */
public record Heap(List<String> flags, long firstMib) {
  /** Touching more would take longer than the rest of a JVM's start. */
  private static final long FIRST_MIB = 256;

  private static final long SMALL_LIMIT_MIB = 1024;

  /** Touching more of the memory than this could fail, where JMH's fork would use only a part. */
  private static final double MOST_TOUCHED = 0.6;

  public static Heap beside(List<String> given, long memoryMib) {
    List<String> flags = new ArrayList<>();
    // A benchmark may count on a JVM's default limit.
    if (given.stream().noneMatch(JvmFlag.HEAP_LIMIT)) {
      flags.add("-XX:MaxRAMPercentage=25");
    }
    // With no first size, the runner touches the whole limit, which is fine only for a small one.
    Optional<Long> small =
        JvmFlag.sizeIn(given, JvmFlag.HEAP_LIMIT)
            .map(JvmFlag.HeapSize::mib)
            .filter(mib -> mib <= SMALL_LIMIT_MIB);
    if (small.isEmpty() && given.stream().noneMatch(JvmFlag.FIRST_HEAP)) {
      flags.add("-Xms" + FIRST_MIB + "m");
      // G1 would add hundreds of MiB at once to collect less often, and stall the timing to touch
      // them. This way it adds one region, and more only when the heap is too full.
      flags.add("-XX:+UnlockExperimentalVMOptions");
      flags.add("-XX:G1ExpandByPercentOfAvailable=0");
    }
    long first =
        JvmFlag.sizeIn(given, JvmFlag.FIRST_HEAP)
            .map(JvmFlag.HeapSize::mib)
            .or(() -> small)
            .orElse(FIRST_MIB);
    long most = (long) (MOST_TOUCHED * (double) memoryMib);
    if (first > most) {
      flags.add("-XX:-AlwaysPreTouch");
    }
    // The runner's huge pages would hide the TLB misses that a benchmark has under JMH.
    if (given.stream().noneMatch(flag -> flag.contains("UseTransparentHugePages"))) {
      flags.add(JvmFlag.NO_HUGE_PAGES);
    }
    return new Heap(flags, Math.min(first, most));
  }
}
