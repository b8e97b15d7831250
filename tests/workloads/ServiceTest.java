package tests.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.results.Run;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.FakeSystem;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Plans;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

@Execution(ExecutionMode.CONCURRENT)
class ServiceTest {
  private static final String SERVICE =
      "--profile smoke --workloads service --warmup 0 --out r --size 300 --param ";
  @TempDir Path folder;

  private List<Trial> trials(String flags) {
    return Plans.on(new FakeSystem(folder).allowing("0-1").withGibAvailable(8).host(), flags)
        .trials();
  }

  private List<Run> runs(String params) throws Exception {
    Needs.goAndRust();
    Sandbox sandbox = new Sandbox(folder);
    Ended ended = sandbox.run(SERVICE + params.replace(" ", " --param "));
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r"))
        .extracting(run -> run.cell().impl())
        .containsOnly(
            "platform",
            "virtual",
            "forkjoin",
            "kotlin",
            "reactor",
            "go",
            "tokio",
            "structured",
            "virtual-tuned",
            "fibers");
    return sandbox.runs("r");
  }

  @Test
  @Slow
  void withTimeToSpareEveryModelCompletesAllAndKeepsToItsSlots() throws Exception {
    // 60 calls of 20 ms through 2 slots cannot take less than 600 ms.
    assertThat(runs("rate=100 fanout=2 pool=2 wait=20ms deadline=60s"))
        .allSatisfy(
            run -> {
              assertThat(run.metrics().get("completed")).as(run.cell().impl()).isEqualTo(30);
              assertThat(run.wallNs()).as(run.cell().impl()).isGreaterThan(600e6);
              assertThat(run.metrics().get("slots_busy_pct"))
                  .as(run.cell().impl())
                  .isBetween(1.0, 100.0);
            });
  }

  @Test
  @Release
  void underOverloadRequestsTimeOutOrAreShedAndNoneIsLeftOut() throws Exception {
    // The last request arrives long before the first one's deadline, on a loaded machine too.
    assertThat(runs("rate=1000 wait=60s deadline=2s limit=50 pool=20 handlers=10"))
        .allSatisfy(
            run -> {
              assertThat(Stream.of("completed", "timed_out", "shed").map(run.metrics()::get))
                  .as(run.cell().impl())
                  .containsExactly(0.0, 50.0, 250.0);
              assertThat(run.metrics().get("most_alive")).isEqualTo(50);
              assertThat(run.latency().histogram().orElseThrow().getTotalCount()).isEqualTo(300);
              assertThat(run.latency().latP50Ns()).isGreaterThanOrEqualTo(2_000_000_000);
            });
  }

  @Test
  @Release
  void everyModelDrawsTheSameWaitsAndHoldsItsMemory() throws Exception {
    List<Run> runs =
        runs(
            "rate=2000 cpu=1us fanout=1 pool=1000 handlers=600 wait=300ms wait-p99=600ms"
                + " deadline=60s hold=200k allocate=100k");
    double mean = runs.getFirst().metrics().get("mean_wait_ns");
    assertThat(mean)
        .isCloseTo(300e6 * Math.exp(Math.pow(Math.log(2) / 2.326, 2) / 2), withinPercentage(4));
    assertThat(runs)
        .allSatisfy(
            run -> {
              assertThat(run.metrics().get("mean_wait_ns"))
                  .as(run.cell().impl())
                  .isCloseTo(mean, within(10.0));
              assertThat(run.latency().latP99Ns()).isGreaterThan(500_000_000);
              assertThat(run.reading().peakRssKb()).as(run.cell().impl()).isGreaterThan(40_000);
            });
  }

  @Test
  @Release
  void everyModelSeesABacklogThatGrows() throws Exception {
    // Twice what the slots can serve: each request waits 10 ms longer than the one before.
    assertThat(runs("rate=100 fanout=1 pool=1 wait=20ms deadline=60s"))
        .allSatisfy(
            run ->
                assertThat(run.metrics().get("backlog_growth_pct"))
                    .as(run.cell().impl())
                    .isGreaterThan(30));
  }

  @Test
  void everyModelGetsTheSameStepsAndTheCellKeepsTheTime() {
    List<Trial> trials = trials("--workloads service --param cpu=0.2ms,200us --param rate=1k,2k");
    assertThat(trials).extracting(trial -> trial.cell().params().get("cpu")).containsOnly("200us");
    assertThat(trials.stream().map(trial -> trial.programParams().get("steps")).distinct())
        .singleElement()
        .satisfies(steps -> assertThat(Long.parseLong(steps)).isPositive());
  }

  @Test
  void aTimeNeedsItsUnit() {
    assertThatThrownBy(() -> trials("--workloads service --param wait=20"))
        .isInstanceOf(BadInput.class)
        .hasMessage("--param wait takes a time with its unit, 1ms to 60s, not '20'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--profile full",
        "--profile all",
        "--impls virtual",
        "--workloads *",
        "--workloads s*,cpu*"
      })
  void itAndTheHazardsRunOnlyWhenNamed(String flags) {
    assertThat(trials(flags))
        .extracting(trial -> trial.ofCase().familyName())
        .isNotEmpty()
        .doesNotContain("service", "hazards");
  }
}
