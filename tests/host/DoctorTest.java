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

class DoctorTest {
  private FakeSystem system;

  @BeforeEach
  void create(@TempDir Path root) {
    system = new FakeSystem(root).allowing("0-1");
  }

  private Map<String, Finding> examine(double load, double steal, double clockNanos) {
    return new Doctor(system.host())
        .examine(new Conditions(load, steal, null, null), clockNanos).stream()
            .collect(Collectors.toMap(Finding::check, finding -> finding));
  }

  @Test
  void anUnfitMachineGetsAWarningAndARemedyForEachFault() {
    system
        .with(CPU + "cpu0/cpufreq/scaling_governor", "performance")
        .with(CPU + "cpu1/cpufreq/scaling_governor", "powersave")
        .with(CPU + "intel_pstate/no_turbo", 0)
        .with("sys/class/power_supply/BAT0/status", "Discharging")
        .with("proc/self/cgroup", "0::/")
        .with("sys/fs/cgroup/cpu.max", "150000 100000")
        .with("proc/sys/kernel/perf_event_paranoid", 4);
    Map<String, Finding> findings = examine(40, 20, 900);
    for (String check : List.of("governor", "turbo", "battery", "load", "steal", "quota", "clock")) {
      assertThat(findings.get(check).level()).as(check).isEqualTo(Finding.Level.WARNING);
      assertThat(findings.get(check).remedy()).as(check).isNotEmpty();
    }
    assertThat(findings.get("quota").detail()).contains("1.50 of 2 CPUs");
    assertThat(findings.get("profiler").advice()).contains("perf_event_paranoid=1");
  }

  @Test
  void aFitMachineGetsNoWarning() {
    system
        .with(CPU + "cpu0/cpufreq/scaling_governor", "performance")
        .with(CPU + "cpufreq/boost", 0)
        .with("sys/class/power_supply/BAT0/status", "Full")
        .with("sys/class/power_supply/mouse/status", "Discharging")
        .with("sys/class/power_supply/mouse/scope", "Device")
        .with("proc/self/cgroup", "0::/")
        .with("sys/fs/cgroup/cpu.max", "200000 100000");
    Map<String, Finding> findings = examine(1, 0, 25);
    assertThat(findings.remove("profiler").level()).isEqualTo(Finding.Level.UNKNOWN);
    assertThat(findings.values()).extracting(Finding::level).containsOnly(Finding.Level.OK);
  }
}
