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

class CpusTest {
  private FakeSystem system;

  @BeforeEach
  void create(@TempDir Path root) {
    system = new FakeSystem(root);
  }

  private Cpus cpus() {
    return Cpus.read(system.files());
  }

  @Test
  void aCpusetNeedNotHaveCpuZero() {
    system.allowing("2-3,6").with(CPU + "online", "0-7");
    assertThat(cpus().ids()).containsExactly(2, 3, 6);
  }

  @Test
  void offlineCpusAreLeftOut() {
    system.allowing("0-63").with(CPU + "online", "0,2-3");
    assertThat(cpus().ids()).containsExactly(0, 2, 3);
  }

  @Test
  void everyCoreComesBeforeAnySibling() {
    system.allowing("0-7").withCores("0-1", "2-3", "4-5", "6-7");
    assertThat(cpus().ids()).containsExactly(0, 2, 4, 6, 1, 3, 5, 7);
    assertThat(cpus().sweep()).containsExactly(1, 2, 4, 8);
  }

  @Test
  void aSiblingStandsForItsCoreIfTheOtherIsNotAllowed() {
    system.allowing("0,4-5").withCores("0,4", "1,5");
    assertThat(cpus().ids()).containsExactly(0, 5, 4);
    assertThat(cpus().cores()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cpu_capacity", "cpufreq/cpuinfo_max_freq"})
  void fastCoresComeFirst(String file) {
    system.allowing("0-3");
    int[] speeds = {400, 400, 1024, 1024};
    for (int cpu = 0; cpu < speeds.length; cpu++) {
      system.with(CPU + "cpu" + cpu + "/" + file, speeds[cpu]);
    }
    assertThat(cpus().ids()).containsExactly(2, 3, 0, 1);
  }

  @Test
  void efficiencyCoresComeAfterFastOnesAndBeforeSiblings() {
    system.allowing("0-5").withCores("0", "1", "2-3", "4-5").with("sys/devices/cpu_atom/cpus", "0-1");
    assertThat(cpus().ids()).containsExactly(2, 4, 0, 1, 3, 5);
  }

  @Test
  void chosenCpusKeepTheirOrder() {
    system.allowing("0-7").withCores("0,4", "1,5");
    Cpus siblings = cpus().only(List.of(4, 0));
    assertThat(siblings.ids()).containsExactly(4, 0);
    assertThat(siblings.cores()).isEqualTo(1);
    assertThat(siblings.sweep()).containsExactly(1, 2);
  }

  @Test
  void oneCpuSweepsOnlyItself() {
    system.allowing("5");
    assertThat(cpus().sweep()).containsExactly(1);
  }

  @Test
  void withoutProcessFilesNothingIsPinned() {
    Host host = Host.read(system.files());
    assertThat(host.pins()).isFalse();
    assertThat(host.cpus().count()).isEqualTo(Runtime.getRuntime().availableProcessors());
  }
}
