package lib.harness;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** What the whole process has consumed, compiler and collector threads included. */
record Usage(long userMicros, long systemMicros, long switches, long allocatedBytes, long gcMs) {
  static final Usage NONE = new Usage(0, 0, 0, 0, 0);

  /** The "Cycles" beans of concurrent collectors span their pauses as well. */
  private static final GarbageCollectorMXBean[] PAUSING =
      ManagementFactory.getGarbageCollectorMXBeans().stream()
          .filter(collector -> !collector.getName().endsWith("Cycles"))
          .toArray(GarbageCollectorMXBean[]::new);

  static Usage now() {
    Rusage kernel = Rusage.now();
    return new Usage(
        kernel.userMicros(),
        kernel.systemMicros(),
        kernel.contextSwitches(),
        ManagementFactory.getPlatformMXBean(ThreadMXBean.class).getTotalThreadAllocatedBytes(),
        gcMsSoFar());
  }

  static long gcMsSoFar() {
    long total = 0;
    for (GarbageCollectorMXBean collector : PAUSING) {
      total += collector.getCollectionTime();
    }
    return total;
  }

  Usage minus(Usage other) {
    return new Usage(
        userMicros - other.userMicros,
        systemMicros - other.systemMicros,
        switches - other.switches,
        allocatedBytes - other.allocatedBytes,
        gcMs - other.gcMs);
  }
}
