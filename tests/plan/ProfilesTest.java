package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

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

  /** A new shipped script or case is in full until it is left out, and this says so. */
  @Test
  void fullHasAboutTwoHundredCellsOnAllCpus() {
    assertThat(trials("--profile full"))
        .filteredOn(trial -> !trial.ifTimeAllows())
        .allMatch(trial -> trial.threads() == 16)
        .hasSize(223);
    assertThat(implsOf("--profile full --workloads fib"))
        .containsExactlyInAnyOrder("forkjoin", "workfirst", "go", "rayon", "tbb", "taskflow");
    assertThat(implsOf("--profile full --workloads select")).contains("jox");
    assertThat(implsOf("--profile full --workloads spsc")).doesNotContain("jox", "go+batch");
  }

  @ParameterizedTest
  @CsvSource({
    "--profile full --workloads spsc, '1,2,8,16', 3",
    "--profile full --workloads idle, 16, 0",
    "--profile full --workloads spsc --reps 2, '1,2,8,16', 0",
    "--profile full --workloads spsc --threads 4, 4, 0",
    "--profile all --workloads spsc, '1,2,4,8,16', 0"
  })
  void onlyFullLeavesFewerThreadsToTheTimeThatIsLeft(String flags, String threads, int optional) {
    List<Trial> trials = trials(flags + " --impls virtual --size 1k");
    assertThat(trials)
        .extracting(trial -> "" + trial.threads())
        .containsExactly(threads.split(",", -1));
    assertThat(trials).filteredOn(Trial::ifTimeAllows).hasSize(optional);
  }

  @ParameterizedTest
  @CsvSource({"quick", "full"})
  void whatIsNamedRunsUnderAnyProfile(String profile) {
    assertThat(implsOf("--profile " + profile + " --workloads timeout")).contains("virtual", "go");
    assertThat(implsOf("--profile " + profile + " --impls reactor")).containsExactly("reactor");
  }

  @ParameterizedTest
  @CsvSource({
    "--workloads spsc, 125000",
    "--workloads pingpong, 1250",
    "--workloads mpmc-unbounded, 1000000",
    "--workloads mutex, 1000000",
    "--workloads spsc --size 1M, 1000000",
    "--workloads spsc --variant v=, 1000000"
  })
  void aPassIsShortenedOnlyWhereThatChangesNothing(String flags, long least) {
    assertThat(trials(flags + " --impls virtual"))
        .extracting(trial -> trial.shortened(60e9).pass().size())
        .containsOnly(least);
  }

  @ParameterizedTest
  @CsvSource({"49, 1000000", "50, 500000", "120, 250000"})
  void aShortenedPassKeepsItsCellAndLastsAtLeast25Ms(double millis, long size) {
    Trial whole = trials("--workloads spsc --impls virtual").getFirst();
    assertThat(whole.shortened(millis * 1e6).pass().size()).isEqualTo(size);
    assertThat(whole.shortened(millis * 1e6).cell()).isEqualTo(whole.cell());
  }

  @ParameterizedTest
  @CsvSource({
    "--workloads spsc, 256",
    "--workloads spsc --param capacity=1M, 1024",
    "--workloads spawn, 1024",
    "--workloads spsc --profile smoke, 1024",
    "--workloads spsc --variant v=, 1024",
    "--workloads spsc --impls virtual, 1024"
  })
  void rivalsShareOneHeapSizeWhichIsSmallOnlyInACrowdThatKeepsLittleAlive(String flags, long mib) {
    assertThat(trials(flags)).extracting(trial -> trial.demand().heapMib()).containsOnly(mib);
  }
}
