package lib.jmh;

import java.util.ArrayList;
import java.util.List;
import lib.runner.catalog.JvmFlag;

/** A benchmark's heap: as near to that of JMH's fork as a warm-up of a few seconds allows. */
public final class Heap {
  private static final int FIRST_MIB = 1024;

  private Heap() {}

  public static List<String> flagsBesides(List<String> given) {
    List<String> flags = new ArrayList<>();
    // A benchmark may count on a JVM's default limit.
    if (given.stream().noneMatch(JvmFlag.HEAP_LIMIT)) {
      flags.add("-XX:MaxRAMPercentage=25");
    }
    // With no first size, the runner touches the whole limit, which is fine only for a small one.
    boolean isSmall =
        JvmFlag.sizeIn(given, JvmFlag.HEAP_LIMIT)
            .filter(limit -> limit.mib() <= FIRST_MIB)
            .isPresent();
    if (!isSmall && given.stream().noneMatch(JvmFlag.FIRST_HEAP)) {
      flags.add("-Xms" + FIRST_MIB + "m");
      // G1 would add hundreds of MiB at once to collect less often, and stall the timing to touch
      // them. This way it adds one region, and more only when the heap is too full.
      flags.add("-XX:+UnlockExperimentalVMOptions");
      flags.add("-XX:G1ExpandByPercentOfAvailable=0");
    }
    // The runner's huge pages would hide the TLB misses that a benchmark has under JMH.
    if (given.stream().noneMatch(flag -> flag.contains("UseTransparentHugePages"))) {
      flags.add(JvmFlag.NO_HUGE_PAGES);
    }
    return flags;
  }
}
