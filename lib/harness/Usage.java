package lib.harness;

import com.sun.management.ThreadMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** What the whole process has consumed, compiler and collector threads included. */
record Usage(long userMicros, long systemMicros, long switches, long allocatedBytes, long gcMs) {
  static final Usage NONE = new Usage(0, 0, 0, 0, 0);

  static Usage now() {
    Rusage kernel = Rusage.now();
    return new Usage(
        kernel.userMicros(),
        kernel.systemMicros(),
        kernel.contextSwitches(),
        ManagementFactory.getPlatformMXBean(ThreadMXBean.class).getTotalThreadAllocatedBytes(),
        ManagementFactory.getGarbageCollectorMXBeans().stream()
            // The "Cycles" beans of concurrent collectors span their pauses as well.
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .mapToLong(GarbageCollectorMXBean::getCollectionTime)
            .sum());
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
