package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lib.report.compare.Gate;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;
import tests.support.Csv;

/** One report from the shards of a plan, and from the whole sets of several machines. */
class ShardsTest {
  private @TempDir Path folder;

  private Results shard(String name, int index, int count) {
    Results results = new Results(folder.resolve("all").resolve(name));
    results.shard = new Meta.Shard(index, count, Map.of("--profile", "quick"), "abc", 0);
    return results;
  }

  private Path race(Results results, String workload) throws IOException {
    return results.runs(cell(workload, "virtual"), 10).runs(cell(workload, "go"), 20).save();
  }

  private Written report(Path... sources) throws IOException {
    return Results.report(List.of(sources), folder.resolve("out"));
  }

  private Written gate() throws IOException {
    return Results.gatedReport(folder.resolve("all"), folder.resolve("out"));
  }

  @Test
  void shardsAreOneResultSetWhetherNamedOrFoundInAFolder() throws IOException {
    Path one = race(shard("one", 1, 2), "spsc");
    Path two = race(shard("two", 2, 2), "select");
    Written named = report(two, one);
    assertThat(named.prose())
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("2 of 2 shards")
                    .doesNotContain("[A]", "(partial)", "Where each case ran"));
    assertThat(named.column("set_id"))
        .containsExactlyInAnyOrder("virtual=id-one", "go=id-one", "virtual=id-two", "go=id-two");
    assertThat(report(folder.resolve("all")).column("standing"))
        .isEqualTo(named.column("standing"))
        .contains("go=winner");
  }

  @Test
  void moreShardsThanThereAreLettersAreStillOneSet() throws IOException {
    List<Path> shards = new ArrayList<>();
    for (int index = 1; index <= 30; index++) {
      shards.add(race(shard("s" + index, index, 30), "case" + index));
    }
    assertThat(Results.report(shards, folder.resolve("out")).terminal())
        .contains("30 of 30 shards");
  }

  @Test
  void missingUnfinishedAndDoubledShardsAreNamed() throws IOException {
    Results cut = shard("a-cut", 1, 5);
    cut.complete = false;
    cut.runs(cell("spsc", "virtual"), 99).save();
    race(shard("b-whole", 1, 5), "spsc");
    Results unfinished = shard("c", 3, 5);
    unfinished.complete = false;
    race(unfinished, "select");
    race(shard("d", 5, 5), "pingpong");
    Written written = report(folder.resolve("all"));
    assertThat(written.prose())
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "shards 2, 4 of 5 are missing",
                        "shard 3 of 5 is unfinished",
                        "shard 1 of 5 is in a-cut and b-whole. Only b-whole is used"));
    assertThat(written.markdown()).startsWith("# Handoff results (partial)");
    assertThat(written.csv()).doesNotContain("id-a-cut");
  }

  @Test
  void shardsOfDifferentPlansAreRefused() throws IOException {
    Path one = race(shard("one", 1, 2), "spsc");
    Results other = shard("two", 2, 3);
    other.shard = new Meta.Shard(2, 3, Map.of("--profile", "full", "--reps", "3"), "abc", 0);
    Path two = race(other, "select");
    assertThatThrownBy(() -> report(one, two))
        .isInstanceOf(BadInput.class)
        .hasMessage(
            "one and two are shards of different plans, which differ in --profile (quick, and"
                + " full); the number of shards (2, and 3); --reps (none, and 3)");
  }

  @Test
  void aFolderOfWholeSetsIsNotTakenForShards() throws IOException {
    race(new Results(folder.resolve("all/whole")), "spsc");
    assertThatThrownBy(() -> report(folder.resolve("all")))
        .hasMessageContaining("whole in it is no shard");
  }

  @Test
  void aThreadSweepIsDrawnOnlyAcrossHostsThatAreAlike() throws IOException {
    Cell alone = new Cell("fib", "sequential", 1_000_000, 1, Map.of());
    shard("one", 1, 2).runs(alone, 10).runs(alone.on("virtual"), 5).save();
    Results second =
        shard("two", 2, 2).runs(cell("fib", "sequential"), 40).runs(cell("fib", "virtual"), 80);
    second.save();
    Written alike = report(folder.resolve("all"));
    assertThat(alike.html()).contains("By count of CPUs");
    assertThat(alike.column("speedup_over_sequential")).contains("virtual=8");

    second.cpuModel = "Other CPU";
    second.save();
    Written unlike = report(folder.resolve("all"));
    assertThat(unlike.html())
        .doesNotContain("By count of CPUs")
        .contains("On 1 CPU, host 1", "On 2 CPUs, host 2");
    assertThat(unlike.column("speedup_over_sequential")).contains("virtual=2", "virtual=0.5");
    assertThat(unlike.markdown())
        .contains("2 different hosts", "Host 2, with shard 2: Other CPU")
        .containsPattern("fib +\\| +host 1 +\\| +host 2");
  }

  @Test
  void aGateCorrectsForThePairsOfAllShardsAndNeedsThemAll() throws IOException {
    Results one =
        shard("one", 1, 2).runs(cell("spsc", "virtual"), 10).runs(cell("spsc", "virtual+zgc"), 10);
    Results two =
        shard("two", 2, 2)
            .runs(cell("select", "virtual"), 10)
            .runs(cell("select", "virtual+zgc"), 5);
    one.save();
    assertThat(gate().gate().message()).isEqualTo("Gate cannot pass: shard 2 of 2 is missing.");

    two.save();
    Written both = gate();
    assertThat(both.gate().decision()).isEqualTo(Gate.Decision.REGRESSED);
    var slower = Csv.rows(both.comparison()).getFirst();
    assertThat(slower.getDouble("p"))
        .isCloseTo(2 * slower.getDouble("p_uncorrected"), withinPercentage(1));
  }

  @Test
  void wholeSetsShowWhereTheRankingHoldsAndWhereItFlips() throws IOException {
    Results laptop = new Results(folder.resolve("laptop"));
    Results server = new Results(folder.resolve("server"));
    for (String workload : List.of("spsc", "select", "pingpong")) {
      race(laptop, workload);
    }
    server
        .runs(cell("spsc", "virtual"), 100)
        .runs(cell("spsc", "go"), 300)
        .runs(cell("spsc", "fibers"), 900);
    server.runs(cell("select", "virtual"), 30).runs(cell("select", "go"), 20);
    server.runs(cell("pingpong", "virtual"), 20).runs(cell("pingpong", "go"), 20);
    assertThat(report(laptop.save(), server.save()).markdown())
        .contains("Of 3 rankings, the order holds in 1, flips in 1, and is unclear in 1.")
        .containsPattern("spsc, 2 CPUs .* holds .* 1 of 1 .* go ")
        .containsPattern("select, 2 CPUs .* flips.*go leads in A, virtual in B.* 0 of 1 .* none ")
        .containsPattern("pingpong, 2 CPUs .* unclear .* 0 of 1 .* go ");
  }
}
