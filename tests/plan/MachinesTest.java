package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tests.support.FakeSystem.CPU;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.results.Meta;
import lib.runner.host.CpuList;
import lib.runner.host.Tool;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

/** Plans for machines that are larger or tighter than this one. */
class MachinesTest {
  private FakeSystem system;

  @BeforeEach
  void create(@TempDir Path root) {
    system = new FakeSystem(root).withGibAvailable(512);
  }

  /** 2 sockets of 2 nodes of 32 cores of 2 CPUs. Neighbouring numbers are on different sockets. */
  private void server() {
    system.allowing("0-255").with("sys/devices/system/node/online", "0-3");
    for (int node = 0; node < 4; node++) {
      int place = node;
      String cpus = CpuList.format(IntStream.range(0, 64).mapToObj(i -> 4 * i + place).toList());
      system.with("sys/devices/system/node/node" + node + "/cpulist", cpus);
    }
    for (int cpu = 0; cpu < 256; cpu++) {
      system.with(CPU + "cpu" + cpu + "/topology/physical_package_id", cpu % 2);
      system.withCores(cpu % 128 + "," + (cpu % 128 + 128));
    }
  }

  private Plan plan(String flags) {
    return Plans.on(system.host(), flags);
  }

  @Test
  void aServerIsSweptByDoublingAndOneSocketIsUsedUpFirst() {
    server();
    // The fastest core of all is on the other socket.
    IntStream.range(0, 256).forEach(cpu -> speed(cpu, cpu == 1 ? 3_900_000 : 3_700_000));
    List<Trial> trials = plan("--profile all --workloads spsc --impls virtual").trials();
    assertThat(trials).extracting(Trial::threads).containsExactly(1, 2, 4, 8, 16, 32, 64, 128, 256);
    assertThat(trials.get(5).cpus()).allMatch(cpu -> cpu % 4 == 0 && cpu < 128);
    assertThat(trials.get(6).cpus()).allMatch(cpu -> cpu % 2 == 0 && cpu < 128);
    assertThat(trials).extracting(trial -> trial.work().size()).containsOnly(1_000_000L);
  }

  @Test
  void theFastCoresAndANodeAreEachAPoint() {
    system.allowing("0-13");
    IntStream.range(0, 14).forEach(cpu -> speed(cpu, cpu < 8 ? 3_300_000 : 5_000_000 + cpu));
    assertThat(system.host().cpus().sweep()).containsExactly(1, 2, 4, 6, 8, 14);

    system.allowing("20-31").with("sys/devices/system/node/online", "0-1");
    system.with("sys/devices/system/node/node0/cpulist", "20-24");
    system.with("sys/devices/system/node/node1/cpulist", "25-31");
    assertThat(system.host().cpus().sweep()).containsExactly(1, 2, 4, 7, 8, 12);
    assertThat(system.host().cpus().ids()).startsWith(25, 26);
  }

  private void speed(int cpu, int kilohertz) {
    system.with(CPU + "cpu" + cpu + "/cpufreq/cpuinfo_max_freq", kilohertz);
  }

  @ParameterizedTest
  @CsvSource({"cpu, 128000000", "fib, 38", "nqueens, 15", "skynet, 100000000", "matmul, 2048"})
  void workThatSpreadsGrowsWithTheCpus(String name, long size) {
    server();
    Plan plan =
        plan("--profile full --impls forkjoin,sequential --threads 2,256 --workloads " + name);
    long usual = plan.trials().getFirst().ofCase().declared().sizes().quick();
    assertThat(plan.trials())
        .extracting(t -> t.work().size())
        .containsExactly(usual, usual, size, size);
    assertThat(plan.grown()).containsExactly(new Meta.Grown(name, 256, size, usual));
  }

  @Test
  void aSizeGrowsOnlySoFarThatEveryRivalFitsAndNotAtAllIfItIsGiven() {
    system
        .allowing("0-63")
        .with("proc/meminfo", "MemTotal: 33554432 kB\nMemAvailable: 20000000 kB");
    String flags = "--profile quick --workloads fib --impls forkjoin,virtual";
    assertThat(plan(flags).trials())
        .hasSize(2)
        .allMatch(trial -> trial.work().size() == 32 && trial.skipReason().isEmpty());
    assertThat(plan(flags + " --size 20").trials()).allMatch(trial -> trial.work().size() == 20);
  }

  @Test
  void aQuotaCutsThePlanUnlessMoreIsAskedFor() {
    system
        .allowing("0-63")
        .with("proc/self/cgroup", "0::/")
        .with("sys/fs/cgroup/cpu.max", "250000 100000");
    String flags = "--profile all --workloads spsc --impls virtual";
    assertThat(plan(flags).trials())
        .extracting(Trial::cpus)
        .containsExactly(List.of(0), List.of(0, 1));
    assertThat(plan(flags).notes()).singleElement().asString().contains("2 of the 64 CPUs");
    assertThat(plan(flags + " --threads 8").trials().getFirst().cpus()).hasSize(8);
    assertThat(plan(flags + " --cpus 8-11").trials().getLast().cpus()).hasSize(4);
  }

  @Test
  void inOneGibTwoRivalsStillTakeTurns() {
    system
        .allowing("0-1")
        .with("proc/self/cgroup", "0::/")
        .with("sys/fs/cgroup/memory.max", 1 << 30);
    Plan plan = plan("--profile quick --workloads spsc --impls virtual,platform");
    assertThat(plan.trials())
        .allMatch(trial -> trial.skipReason().isEmpty() && trial.demand().heapMib() == 128);
    assertThat(plan.turnLengthOf(plan.trials())).isPositive();
    assertThat(plan.notes()).singleElement().asString().contains("128 MiB");
  }

  @Test
  void aMacIsNamedAndItsThreadLimitCounts(@TempDir Path root) {
    system = new FakeSystem(root);
    system.with(
        "usr/sbin/sysctl",
        """
        #!/bin/sh
        case $2 in machdep.cpu.brand_string) echo Apple M3;; kern.num_taskthreads) echo 4096;; esac
        """);
    assertThat(root.resolve("usr/sbin/sysctl").toFile().setExecutable(true)).isTrue();
    assertThat(system.host().describe().cpuModel()).isEqualTo("Apple M3");
    Trial trial = plan("--workloads idle --impls platform --size 10k").trials().getFirst();
    assertThat(trial.skipReason().orElseThrow()).contains("allows 4,096");
  }

  @Test
  void anArmCpuIsNamed() {
    system.allowing("0").withCores("0");
    system.with(
        "proc/cpuinfo",
        "processor\t: 0\n"
            + "BogoMIPS\t: 243.75\n"
            + "CPU implementer\t: 0x41\n"
            + "CPU architecture: 8\n"
            + "CPU variant\t: 0x3\n"
            + "CPU part\t: 0xd0c\n"
            + "CPU revision\t: 1\n");
    assertThat(system.host().describe().cpuModel()).isEqualTo("Arm part 0xd0c by 0x41");

    Stream.of("possible", "present", "online").forEach(list -> system.with(CPU + list, 0));
    system.with(CPU + "cpu0/topology/thread_siblings", 1);
    assumeTrue(Tool.find("lscpu", system.root()).isPresent(), "needs lscpu");
    assertThat(system.host().describe().cpuModel()).isEqualTo("Neoverse-N1");
  }
}
