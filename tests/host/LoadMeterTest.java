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

class LoadMeterTest {
  @TempDir Path root;

  /** CPU 1 is watched for 200 ticks, while CPU 0 is busy with something else. */
  private Conditions watch(int busy, int stolen, int ours) {
    FakeSystem system = new FakeSystem(root);
    write(system, 0, 0, 0, 0);
    LoadMeter meter = new LoadMeter(system.files(), List.of(1));
    write(system, busy, 200 - busy - stolen, stolen, ours);
    return meter.read();
  }

  private static void write(FakeSystem system, int busy, int idle, int stolen, int ours) {
    system
        .with(
            "proc/stat",
            "cpu  9 9 9 9 9 9 9 9 0 0\ncpu0 %d 0 0 0 0 0 0 0 0 0\ncpu1 %d 0 0 %d 0 0 0 %d 0 0"
                .formatted(busy + idle + stolen, busy + 5, idle, stolen))
        .with("proc/self/stat", "7 (a) b) S 1 7 7 0 -1 0 9 9 9 9 3 3 %d 0 20 0".formatted(ours))
        .with("sys/class/hwmon/hwmon0/name", "nvme")
        .with("sys/class/hwmon/hwmon0/temp1_input", 90_000)
        .with("sys/class/hwmon/hwmon1/name", "k10temp")
        .with("sys/class/hwmon/hwmon1/temp1_input", 61_500);
  }

  @Test
  void theRunsOwnTimeIsNoLoad() {
    assertThat(watch(200, 0, 198)).isEqualTo(new Conditions(1.0, 0.0, 61.5, false));
  }

  @Test
  void anotherProcessOnThePinnedCpuDisturbs() {
    assertThat(watch(200, 0, 100)).isEqualTo(new Conditions(50.0, 0.0, 61.5, true));
  }

  @Test
  void stealDisturbs() {
    assertThat(watch(150, 50, 150)).isEqualTo(new Conditions(0.0, 25.0, 61.5, true));
  }

  @Test
  void withoutTheFilesNothingIsClaimed() {
    assertThat(new LoadMeter(new SystemFiles(root), List.of(0)).read())
        .isEqualTo(new Conditions(null, null, null, null));
  }
}
