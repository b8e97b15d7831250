package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;
import tests.support.Sandbox;

/** What each profile measures, on a made-up machine with 16 CPUs. */
class ProfilesTest {
  @TempDir Path root;

  private List<Trial> trials(String flags, String... more) {
    var host = new FakeSystem(root).allowing("0-15").withGibAvailable(64).host();
    return Plans.on(host, flags, more).trials();
  }

  private List<String> implsOf(String flags) {
    return trials(flags).stream().map(trial -> trial.cell().impl()).distinct().toList();
  }

  @Test
  void quickSkipsNoCellAndHasOsThreadsInEveryCase() {
    assertThat(trials("")).allMatch(trial -> trial.skipReason().isEmpty());
    assertThat(trials(""))
        .filteredOn(trial -> trial.cell().impl().equals("platform"))
        .extracting(trial -> trial.cell().workload())
        .contains("spawn", "idle");
  }

  @ParameterizedTest
  @CsvSource({"quick", "full"})
  void whatIsNamedRunsUnderAnyProfile(String profile) {
    assertThat(implsOf("--profile " + profile + " --workloads timeout")).contains("virtual", "go");
    assertThat(implsOf("--profile " + profile + " --impls reactor")).containsExactly("reactor");
  }

  @ParameterizedTest
  @CsvSource({"quick", "full", "all"})
  void everyNameInAProfileIsMeasuredByIt(String profile) throws IOException {
    String rows =
        Files.readString(Sandbox.ROOT.resolve("workloads/profiles.txt"))
            .split("\\[" + profile + "]", 2)[1]
            .split("\\[", 2)[0];
    List<String> names =
        rows.lines()
            .filter(row -> !row.startsWith("#"))
            .flatMap(
                row ->
                    Stream.of(StringUtils.split(StringUtils.substringBeforeLast(row, "|"), " |")))
            .map(word -> StringUtils.substringBefore(word, ':'))
            .filter(word -> !List.of("*", "yours").contains(word))
            .toList();
    assertThat(
            trials("--profile " + profile).stream()
                .flatMap(trial -> Stream.of(trial.cell().workload(), trial.cell().impl()))
                .distinct())
        .containsAll(names);
  }

  @Test
  void fullHasOnlyWhatItsTableLists() {
    assertThat(implsOf("--profile full --workloads fib"))
        .containsExactlyInAnyOrder("forkjoin", "rayon", "tbb", "taskflow");
    assertThat(implsOf("--profile full --workloads select")).contains("jox");
    assertThat(implsOf("--profile full --workloads spsc")).doesNotContain("jox", "go+batch");
    assertThat(trials("--profile full"))
        .extracting(trial -> trial.cell().workload())
        .doesNotContain("timeout");
  }

  @ParameterizedTest
  @CsvSource({
    "--profile full --workloads spsc, '1,2,8,16'",
    "--profile full --workloads idle, 16",
    "--profile full --workloads spsc --threads 4, 4",
    "--profile all --workloads spsc, '1,2,4,8,16'"
  })
  void aProfileListsItsThreadCounts(String flags, String threads) {
    assertThat(trials(flags + " --size 1k"))
        .filteredOn(trial -> trial.cell().impl().equals("virtual"))
        .extracting(trial -> "" + trial.threads())
        .containsExactly(threads.split(",", -1));
  }

  @ParameterizedTest
  @CsvSource({"spsc, 1M, 256", "spawn, 10k, 256", "spawn, 1M, 2048"})
  void aCaseAndSizeHaveOneHeapWhoeverIsChosen(String name, String size, long mib) {
    for (String who :
        List.of(
            "--impls virtual",
            "--impls go-tuned",
            "--profile all",
            "--profile smoke",
            "--variant v=")) {
      assertThat(trials("--workloads %s --size %s %s".formatted(name, size, who)))
          .extracting(trial -> trial.demand().heapMib())
          .containsOnly(mib);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--impls virtual, 200",
    "--impls *, 200",
    "--profile full, 200",
    "--impls virtual --variant v=, 2000"
  })
  void theTimedLengthIsTheProfilesOrAVariants(String flags, int millis) {
    assertThat(trials("--workloads spsc " + flags))
        .extracting(trial -> trial.pace().measureMs())
        .containsOnly(millis);
  }

  @Test
  void autoWorkIsALadderWithRunsForAnInterval() {
    Plan plan =
        Plans.on(Plans.BENCH.host(), "--workloads mpmc --impls virtual,jox --param work=auto");
    assertThat(plan.trials())
        .extracting(trial -> trial.cell().params().get("work"))
        .contains("100ns", "1us", "30us")
        .doesNotContain("auto");
    assertThat(plan.leastRuns()).isEqualTo(6);
  }
}
