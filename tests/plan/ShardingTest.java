package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import lib.results.Cell;
import lib.results.Meta;
import lib.runner.build.store.Home;
import lib.runner.catalog.Discovery;
import lib.runner.plan.Omissions;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Trial;
import lib.runner.schedule.StopRule;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.FakeSystem;
import tests.support.Plans;
import tests.support.Sandbox;

/** How a plan is dealt into shards. */
class ShardingTest {
  private static final String PLAN =
      "--profile all --threads 1,2,8 --impls virtual,platform,fibers";

  private FakeSystem system;

  @BeforeEach
  void create(@TempDir Path root) {
    system = new FakeSystem(root).withGibAvailable(512).allowing("0-7");
  }

  private Plan plan(String flags) {
    return Plans.on(system.host(), flags);
  }

  private List<Plan> shards(String flags, int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(index -> plan(flags + " --shard " + index + "/" + count))
        .toList();
  }

  private static List<Cell> cellsOf(Plan plan) {
    return plan.trials().stream().map(Trial::cell).toList();
  }

  private static List<String> casesOf(Plan plan) {
    return cellsOf(plan).stream()
        .map(
            cell ->
                cell.workload()
                    + " "
                    + Meta.Grown.sizeBefore(cell, plan.grown())
                    + " "
                    + cell.threads())
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7})
  void everyCellIsInOneShardWithAllItsRivalsAndTheShardsTakeAboutAsLong(int count) {
    List<Plan> shards = shards(PLAN, count);
    assertThat(shards.stream().flatMap(shard -> cellsOf(shard).stream()))
        .containsExactlyInAnyOrderElementsOf(cellsOf(plan(PLAN)));
    assertThat(
            shards.stream()
                .flatMap(shard -> cellsOf(shard).stream().map(cell -> cell.on("")).distinct()))
        .doesNotHaveDuplicates();
    var seconds =
        shards.stream()
            .mapToLong(
                shard ->
                    shard.trials().stream()
                            .mapToLong(trial -> trial.expectedDuration().toMillis())
                            .sum()
                        / 1000)
            .summaryStatistics();
    assertThat((double) seconds.getMax() / seconds.getMin()).isLessThan(1.25);
  }

  @Test
  void aHostWithLittleMemoryGetsTheSameShare() {
    List<Plan> roomy = shards(PLAN, 3);
    system.with("proc/meminfo", "MemTotal:  4000000 kB\nMemAvailable:  4000000 kB");
    List<Plan> tight = shards(PLAN, 3);
    assertThat(tight.stream().map(ShardingTest::cellsOf).toList())
        .isNotEqualTo(roomy.stream().map(ShardingTest::cellsOf).toList());
    for (int i = 0; i < roomy.size(); i++) {
      assertThat(casesOf(tight.get(i))).isEqualTo(casesOf(roomy.get(i)));
      assertThat(tight.get(i).shard()).isEqualTo(roomy.get(i).shard());
    }
  }

  @Test
  void theRatesOfAServiceStayTogether() {
    String flags = "--workloads service --impls virtual --param rate=100,200 --threads 1,2";
    assertThat(shards(flags, 2))
        .allSatisfy(
            shard ->
                assertThat(cellsOf(shard))
                    .extracting(Cell::threads)
                    .hasSize(2)
                    .containsOnly(cellsOf(shard).getFirst().threads()));
  }

  @Test
  void aShardKnowsOfTheOthersVariantsAndGetsTheRunsThatAllOfThemNeed() {
    String flags =
        "--workloads channel --impls virtual --variant a=-Xss1m --reps 2 --fail-on-regression 5";
    Plan whole = plan(flags);
    Plan shard = plan(flags + " --shard 1/4");
    assertThat(shard.shard().orElseThrow().variantsElsewhere())
        .isEqualTo((whole.trials().size() - shard.trials().size()) / 2);
    assertThat(StopRule.of(shard).leastRuns()).isEqualTo(StopRule.of(whole).leastRuns());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--profile smoke",
        "--impls virtual,jox",
        "--reps 3",
        "--warmup 2",
        "--size 7k",
        "--threads 1",
        "--slice 0",
        "--variant a=-Xss1m"
      })
  void anotherPlanIsToldApart(String flags) {
    String base = "--workloads spsc,mpmc --impls virtual --shard 1/2 ";
    assertThat(plan(base + flags).shard().orElseThrow().whole())
        .isNotEqualTo(plan(base + "--seed 1").shard().orElseThrow().whole())
        .isEqualTo(plan(base + flags + " --seed 2").shard().orElseThrow().whole());
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/4", "5/4", "2", "a/b", "1/0", "-1/4", "1/1001", "1/99999999999", "/"})
  void aShardThatCannotBeIsRefused(String text) {
    assertThatThrownBy(() -> plan("--workloads spsc --impls virtual --shard=" + text))
        .hasMessageContainingAll("--shard", "needs I/N such as 2/4, with I from 1 to N");
  }

  @Test
  void thereAreNoMoreShardsThanGroupsOfRivals() {
    assertThatThrownBy(() -> plan("--workloads spsc,mpmc --impls virtual,jox --shard 1/3"))
        .hasMessageContaining("at most 2 shards");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lib/harness/Job.java",
        "workloads/handler/parts/Handler.java",
        "peers/go/main.go"
      })
  void shardsOfDifferentCodeAreToldApart(String edited, @TempDir Path folder) throws Exception {
    Sandbox checkout =
        new Sandbox(folder)
            .withCopyOf(
                "lib/family",
                "lib/results",
                "workloads/handler",
                "workloads/service/parts",
                "workloads/cpu/Definition.java",
                "peers/go");
    checkout.copy("examples/cache/workloads/handler/shop.java", "workloads/handler/shop.java");
    Home home = new Home(folder, Plans.BENCH.home().cache(), Plans.BENCH.home().jbang());
    Options options = Plans.options("--workloads handler,cpu --shard 1/1");
    Callable<String> sources =
        () ->
            new Planner(options, home, Discovery.in(home), Plans.BENCH.host())
                .plan(new Omissions(options))
                .shard()
                .orElseThrow()
                .sources();
    String before = sources.call();
    Files.writeString(checkout.path(edited), "\n", StandardOpenOption.APPEND);
    assertThat(sources.call()).isNotEqualTo(before);
  }
}
