package lib.harness;

import com.sun.management.GarbageCollectorMXBean;
import com.sun.management.GcInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.Comparator;
import java.util.Objects;
import java.util.OptionalLong;

/** This process's memory, as the kernel and the collector see it. */
final class Memory {
  private Memory() {}

  static OptionalLong residentKb() {
    return kilobytes("VmRSS");
  }

  /** Unlike getrusage's figure, this one is not inherited from the parent. */
  static OptionalLong peakResidentKb() {
    return kilobytes("VmHWM");
  }

  static long liveHeapBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** What survived the latest collection, which is forced now if there has been none. */
  static long heapInUseBytes() {
    return ManagementFactory.getPlatformMXBeans(GarbageCollectorMXBean.class).stream()
        // The "Pauses" beans of concurrent collectors carry no sizes.
        .filter(collector -> !collector.getName().endsWith("Pauses"))
        .map(GarbageCollectorMXBean::getLastGcInfo)
        .filter(Objects::nonNull)
        .max(Comparator.comparingLong(GcInfo::getEndTime))
        .map(Memory::heapAfter)
        .orElseGet(Memory::liveHeapBytes);
  }

  private static long heapAfter(GcInfo collection) {
    return ManagementFactory.getMemoryPoolMXBeans().stream()
        .filter(pool -> pool.getType() == MemoryType.HEAP)
        .map(pool -> collection.getMemoryUsageAfterGc().get(pool.getName()))
        .filter(Objects::nonNull)
        .mapToLong(usage -> usage.getUsed())
        .sum();
  }

  private static OptionalLong kilobytes(String field) {
    return ProcessStatus.field(field).stream()
        .mapToLong(value -> Long.parseLong(value.replace(" kB", "")))
        .findFirst();
  }
}
