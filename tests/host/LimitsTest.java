package tests.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tests.support.FakeSystem.CPU;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.io.OutputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import lib.cli.Cli;
import lib.family.Expected;
import lib.family.Probe;
import lib.harness.SplitMix;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Conditions;
import lib.results.Meta;
import lib.results.Run;
import lib.results.Status;
import lib.results.Tier;
import lib.runner.Bench;
import lib.runner.Listings;
import lib.runner.Progress;
import lib.runner.Rounds;
import lib.runner.build.Builds;
import lib.runner.build.Built;
import lib.runner.build.Toolchains;
import lib.runner.catalog.Program;
import lib.runner.host.Cpus;
import lib.runner.host.Doctor;
import lib.runner.host.Finding;
import lib.runner.host.Host;
import lib.runner.host.Limits;
import lib.runner.host.LoadMeter;
import lib.runner.host.SystemFiles;
import lib.runner.host.Tool;
import lib.runner.launch.Commands;
import lib.runner.launch.Launcher;
import lib.runner.launch.Redactor;
import lib.runner.launch.Reply;
import lib.runner.launch.Sampler;
import lib.runner.launch.Series;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Trial;
import lib.runner.verify.Conformance;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.FakeSystem;
import tests.support.Invocation;
import tests.support.Invocation.Ended;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Waiting;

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
    assertThat(Limits.read(system.files())).isEqualTo(new Limits(2L << 30, 512, Optional.of(1.5)));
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
    assertThat(Limits.read(system.files())).isEqualTo(new Limits(16L << 30, 4096, Optional.empty()));
  }
}
