package lib.runner.host;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the kernel and the control groups let a run use.
 *
 * @param memoryBytes what is free now
 * @param wholeMemoryBytes the total, which does not depend on what else is running
 * @param cpuQuota in CPUs. It throttles without showing in the affinity mask
 */
public record Limits(
    long memoryBytes, long wholeMemoryBytes, long threads, Optional<Double> cpuQuota) {
  public static Limits read(SystemFiles files) {
    return new Limits(
        memoryBytes(files, "MemAvailable"),
        memoryBytes(files, "MemTotal"),
        threads(files),
        cpuQuota(files));
  }

  static long totalMemoryBytes() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  private static long memoryBytes(SystemFiles files, String field) {
    Optional<Long> available =
        files.field("proc/meminfo", field).flatMap(SystemFiles::leadingNumber);
    Stream<Optional<Long>> groups =
        groups(files, "memory")
            .flatMap(group -> Stream.of(group + "/memory.max", group + "/memory.limit_in_bytes"))
            .map(files::number);
    long system = available.map(kb -> kb * 1024).orElseGet(Limits::totalMemoryBytes);
    return Math.min(system, least(groups));
  }

  private static long threads(SystemFiles files) {
    String row = "Max processes";
    Stream<Optional<Long>> system =
        Stream.of(
            files.number("proc/sys/kernel/threads-max"),
            files.number("proc/sys/kernel/pid_max"),
            files.macSetting("kern.num_taskthreads").flatMap(SystemFiles::leadingNumber),
            // A thread's stack and its guard are two mappings.
            files.number("proc/sys/vm/max_map_count").map(mappings -> mappings / 2),
            files
                .lines("proc/self/limits")
                .filter(line -> line.startsWith(row))
                .findFirst()
                .flatMap(line -> SystemFiles.leadingNumber(line.substring(row.length()))));
    Stream<Optional<Long>> groups =
        groups(files, "pids").map(group -> files.number(group + "/pids.max"));
    return Math.min(least(system), least(groups));
  }

  private static Optional<Double> cpuQuota(SystemFiles files) {
    return groups(files, "cpu")
        .flatMap(group -> quotaOf(files, group).stream())
        .min(Comparator.naturalOrder());
  }

  private static Optional<Double> quotaOf(SystemFiles files, String group) {
    Optional<String> unified = files.text(group + "/cpu.max");
    Optional<Long> quota =
        files.number(group + (unified.isPresent() ? "/cpu.max" : "/cpu.cfs_quota_us"));
    Optional<Long> period =
        unified
            .flatMap(text -> SystemFiles.leadingNumber(text.substring(text.indexOf(' ') + 1)))
            .or(() -> files.number(group + "/cpu.cfs_period_us"));
    return quota.filter(micros -> micros > 0).flatMap(q -> period.map(p -> (double) q / p));
  }

  /** This process's groups, of either cgroup version, and their ancestors: any may set a limit. */
  private static Stream<String> groups(SystemFiles files, String controller) {
    return files
        .lines("proc/self/cgroup")
        .map(line -> line.split(":", 3))
        .filter(parts -> parts.length == 3)
        .filter(parts -> parts[1].isEmpty() || List.of(parts[1].split(",")).contains(controller))
        .flatMap(
            parts ->
                Stream.iterate(Path.of(parts[2]), Objects::nonNull, Path::getParent)
                    .map(group -> "sys/fs/cgroup/" + parts[1] + group));
  }

  private static long least(Stream<Optional<Long>> limits) {
    return limits.flatMap(Optional::stream).min(Comparator.naturalOrder()).orElse(Long.MAX_VALUE);
  }
}
