package tests.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lib.family.Expected;
import lib.family.Work;
import lib.results.BadInput;
import lib.runner.catalog.FamilyCase;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

/** The definitions, against published answers and against the work done the long way. */
class DefinitionsTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "fib, 39, 204668309, 63245986",
    "fib, 1, 1, 1",
    "skynet, 100000000, 111111111, 4999999950000000",
    "skynet, 1000000, 1111111, 499999500000",
    "nqueens, 14, 27358553, 365596",
    "nqueens, 8, 2057, 92",
    "fanout, 10000, 10000, 49995000",
    "handshake, 20000, 20000, 40000",
    "exchanger, 20000, 20000, 399980000",
    "socket, 100000, 100000, 4999950000",
    "chain, 10, 10, 10045"
  })
  void answersAreThePublishedOnes(String name, long size, long ops, long checksum) {
    assertThat(expected(name, size)).isEqualTo(new Expected(ops, checksum));
  }

  @Test
  void theShortFormOfMatmulIsTheWholeProduct() {
    int side = 64;
    long checksum = 0;
    for (long i = 0; i < side; i++) {
      for (long j = 0; j < side; j++) {
        for (long k = 0; k < side; k++) {
          checksum += (i + 1) * (j + 1) * ((3 * i + k) % 11) * ((k + 5 * j) % 13);
        }
      }
    }
    assertThat(expected("matmul", side)).isEqualTo(new Expected(side * side * side, checksum));
  }

  @ParameterizedTest
  @CsvSource({
    "fib, 5, 0, 8",
    "fib, 5, 3, 3",
    "fib, 5, 9, 1",
    "skynet, 1000, 0, 1000",
    "skynet, 1000, 99, 100",
    "matmul, 128, 32, 16",
    "matmul, 128, 63, 16",
    "matmul, 16, 32, 1"
  })
  void aCutoffLeavesFewerTasks(String name, long size, String cutoff, long tasks) {
    Work work = new Work(size, Map.of("cutoff", cutoff));
    assertThat(named(name).family().liveTasks(work)).isEqualTo(tasks);
  }

  @ParameterizedTest
  @CsvSource({"fib, 39", "skynet, 100M", "nqueens, 14"})
  void aPublishedSizeFitsAPoolButNotAThreadForEachNode(String name, String size) {
    List<Trial> trials = trials("--impls forkjoin,virtual --workloads " + name + " --size " + size);
    assertThat(trials)
        .filteredOn(trial -> trial.skipReason().isPresent())
        .singleElement()
        .satisfies(trial -> assertThat(trial.cell().impl()).isEqualTo("virtual"))
        .satisfies(trial -> assertThat(trial.skipReason().get()).contains("GiB alive"));
    assertThat(trials).hasSize(2);
  }

  @Test
  void thePublishedMatricesFit() {
    assertThat(trials("--impls forkjoin --workloads matmul --size 2048"))
        .singleElement()
        .matches(trial -> trial.skipReason().isEmpty());
  }

  @Test
  void everyModelMeetsTheOthersAtTheSmallestSize() {
    assertThat(trials("--profile all"))
        .filteredOn(
            trial -> trial.work().size() == trial.ofCase().declared().sizes().full().getFirst())
        .isNotEmpty()
        .allSatisfy(trial -> assertThat(trial.skipReason()).as(trial.label()).isEmpty());
  }

  @Test
  void aChainIsSentMoreThanItCanHold() {
    Work work = trials("--profile full --workloads chain --impls virtual").getFirst().work();
    long stages = Long.parseLong(work.params().get("stages"));
    long capacity = Long.parseLong(work.params().get("capacity"));
    assertThat(work.size()).isGreaterThan((stages + 1) * capacity + stages);
  }

  @Test
  void onlyCoreAndForkJoinCasesSweepThreads() {
    String sweeping =
        Plans.BENCH.catalog().cases().stream()
            .filter(workload -> workload.declared().sweepsThreads())
            .map(FamilyCase::name)
            .sorted()
            .collect(Collectors.joining(" "));
    assertThat(sweeping)
        .isEqualTo(
            "cpu fib idle idle-deep matmul mpmc mpmc-cap1 mpmc-work mpsc mpsc-cap1 mutex nqueens"
                + " pingpong select select-cap1 skynet spawn spsc spsc-cap1");
  }

  @ParameterizedTest
  @CsvSource({"skynet, 2000, a power of 10", "matmul, 100, a power of 2", "fib, 46, 45"})
  void aSizeThatAFamilyDoesNotHaveIsRefused(String name, String size, String rule) {
    assertThatThrownBy(() -> trials("--workloads " + name + " --size " + size))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("--size for " + name, rule);
  }

  private List<Trial> trials(String flags) {
    FakeSystem system =
        new FakeSystem(root)
            .allowing("0-1")
            .with("proc/meminfo", "MemTotal: 8388608 kB\nMemAvailable: 6000000 kB");
    system.withCores("0", "1");
    return Plans.on(system.host(), flags).trials();
  }

  private static FamilyCase named(String name) {
    return Plans.BENCH.catalog().casesNamed(name).getFirst();
  }

  private static Expected expected(String name, long size) {
    FamilyCase workload = named(name);
    return workload
        .family()
        .expected(new Work(size, workload.valuesWith(workload.declared().params())));
  }
}
