package tests.host;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.support.FakeSystem.CPU;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lib.results.Conditions;
import lib.runner.host.Doctor;
import lib.runner.host.Finding;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.FakeSystem;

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
    for (String check :
        List.of("governor", "turbo", "battery", "load", "steal", "quota", "clock")) {
      assertThat(findings.get(check).level()).as(check).isEqualTo(Finding.Level.WARNING);
      assertThat(findings.get(check).remedy()).as(check).isNotEmpty();
    }
    assertThat(findings.get("quota").detail()).contains("1.50 of 2 CPUs");
    assertThat(findings.get("profiler").advice()).contains("perf_event_paranoid=1");
  }

  @Test
  void onlyAClockThatTheKernelOffersIsRecommended() {
    String clocks = "sys/devices/system/clocksource/clocksource0/available_clocksource";
    system.with(clocks, "arch_sys_counter");
    assertThat(examine(0, 0, 900).get("clock").advice()).doesNotContain("tsc");
    system.with(clocks, "kvm-clock tsc hpet");
    assertThat(examine(0, 0, 900).get("clock").advice()).contains("to tsc");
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
