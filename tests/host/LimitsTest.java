package tests.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Optional;
import lib.runner.host.Limits;
import lib.runner.host.SystemFiles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.FakeSystem;

class LimitsTest {
  private FakeSystem system;

  @BeforeEach
  void create(@TempDir Path root) {
    system = new FakeSystem(root).withGibAvailable(16);
  }

  @Test
  void theTightestUnifiedGroupOnThePathCounts() {
    system
        .with("proc/self/cgroup", "0::/pod/app")
        .with("sys/fs/cgroup/pod/app/cpu.max", "max 100000")
        .with("sys/fs/cgroup/pod/cpu.max", "75000 50000")
        .with("sys/fs/cgroup/pod/app/memory.max", 2L << 30)
        .with("sys/fs/cgroup/pod/memory.max", "max")
        .with("sys/fs/cgroup/pod/pids.max", 512);
    assertThat(Limits.read(system.files()))
        .isEqualTo(new Limits(2L << 30, 2L << 30, 512, Optional.of(1.5)));
  }

  @Test
  void aLegacyContainerSeesItsGroupAtTheMountPoint() {
    system
        .with("proc/self/cgroup", "4:memory:/docker/abc\n2:cpu,cpuacct:/docker/abc\n1:cpuset:/")
        .with("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", 50_000)
        .with("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", 100_000)
        .with("sys/fs/cgroup/memory/memory.limit_in_bytes", 1L << 30);
    Limits limits = Limits.read(system.files());
    assertThat(limits.cpuQuota()).hasValue(0.5);
    assertThat(limits.memoryBytes()).isEqualTo(1L << 30);
  }

  @Test
  void unlimitedGroupsLeaveTheSystemsLimits() {
    system
        .with("proc/self/cgroup", "4:memory:/\n1:cpu:/")
        .with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", -1)
        .with("sys/fs/cgroup/cpu/cpu.cfs_period_us", 100_000)
        .with("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712")
        .with("proc/sys/kernel/threads-max", 100_000)
        .with("proc/self/limits", "Max processes             4096      unlimited     processes");
    assertThat(Limits.read(system.files()))
        .isEqualTo(new Limits(16L << 30, 999_999_999L << 10, 4096, Optional.empty()));
  }

  @Test
  void theKernelsOwnFilesAreReadWhole() {
    // The kernel allows no pid_max below 301, and this JVM has dozens of threads itself.
    assertThat(Limits.read(new SystemFiles(Path.of("/"))).threads()).isGreaterThan(50);
  }
}
