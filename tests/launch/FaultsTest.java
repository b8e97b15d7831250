package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import lib.results.Run;
import lib.results.Status;
import lib.results.Tier;
import lib.runner.Bench;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.MatchRunner;
import lib.runner.plan.Plan;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Needs;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Waiting;

/** One run each of a stub that misbehaves, through the real supervisor. */
class FaultsTest {
  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  private Run run(String behaviour, int timeoutSeconds) throws Exception {
    Bench bench = Plans.BENCH;
    String flags = "--profile smoke --workloads spsc --size 1000 --threads 1 --impls " + behaviour;
    Plan plan = Plans.on(bench.host(), flags, "--external", sandbox.stub(behaviour));
    Launcher launcher = Plans.launcher(plan, Duration.ofSeconds(timeoutSeconds));
    Run run =
        new MatchRunner(launcher, "set", List.of())
            .playAlone(plan.trials().getFirst(), Extras.NONE);
    Waiting.untilGone(sandbox.stubProcesses());
    return run;
  }

  @Test
  void anHonestReplyIsASampleWithTheMeanOfItsPasses() throws Exception {
    Run run = run("honest", 60);
    assertThat(run.status()).isEqualTo(Status.OK);
    assertThat(run.wallNs()).isEqualTo(2000);
    assertThat(run.reading().ops()).isEqualTo(1000);
    assertThat(run.expectedChecksum()).isEqualTo(BigInteger.valueOf(499_500));
    assertThat(run.tier()).isEqualTo(Tier.EXTERNAL);
  }

  @Test
  void latenciesBecomePercentiles() throws Exception {
    Run run = run("latencies", 60);
    assertThat(
            List.of(run.latency().latP50Ns(), run.latency().latP99Ns(), run.latency().latP999Ns()))
        .containsExactly(100L, 200L, 250L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          wrong-checksum   | INVALID | checksum was 499501, expected 499500
          wrong-count      | INVALID | ops was 999, expected 1000
          wrong-size       | INVALID | size was 1001, expected 1000
          wrong-threads    | INVALID | threads was 2, expected 1
          wrong-family     | INVALID | family was other, expected channel
          wrong-params     | INVALID | params was {capacity=7}, expected {capacity=1024
          no-times         | INVALID | pass_ns needs at least one time
          zero-time        | INVALID | no time passed
          bad-latencies    | INVALID | latency needs
          null-metric      | INVALID | is no number
          null-tweak       | ERROR   | incomplete or malformed result
          null-flag        | ERROR   | incomplete or malformed result
          null-time        | ERROR   | incomplete or malformed result
          java-number      | ERROR   | incomplete or malformed result
          skip             | SKIPPED | no such queue
          crash            | ERROR   | exit status 7
          fail-late        | ERROR   | exit status 1
          segfault         | ERROR   | killed by signal 11
          killed           | ERROR   | out of memory
          silent           | ERROR   | wrote no result
          half             | ERROR   | incomplete or malformed result
          fractional-count | ERROR   | incomplete or malformed result
          flood            | ERROR   | printed more than 16 MiB
          """)
  void aFaultIsRecordedWithItsCause(String behaviour, Status status, String reason)
      throws Exception {
    Run run = run(behaviour, 60);
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.reason()).contains(reason).doesNotContain("secret");
    assertThat(run.wallNs()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "wrong-affinity, its affinity was CPUs 4095",
    "grandchild, left 1 of its processes running",
    "daemon, left 1 of its processes running"
  })
  void linuxShowsWhereAChildRanAndWhatItLeft(String behaviour, String reason) throws Exception {
    Needs.pinning();
    Run run = run(behaviour, 60);
    assertThat(run.status()).isEqualTo(Status.ERROR);
    assertThat(run.reason()).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hang", "ignore-term"})
  void aHangEndsAtTheTimeoutWithItsWholeTree(String behaviour) throws Exception {
    Run run = run(behaviour, 2);
    assertThat(run.status()).isEqualTo(Status.TIMEOUT);
    assertThat(run.reason()).contains("after 2.0 s");
  }
}
