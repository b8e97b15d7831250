package tests.workloads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import lib.results.Format;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Release;
import tests.support.Sandbox;

/** The JVM scripts away from their defaults. A run is ok only if its answer is the definition's. */
@Execution(ExecutionMode.CONCURRENT)
@Release
class ParametersTest {
  private static List<Run> runs;

  @BeforeAll
  static void measure(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended =
        sandbox.run(
            "--profile smoke --out r --impls virtual,forkjoin"
                + " --workloads mpmc-unbounded,mutex,idle,socket,fanout-blocking"
                + ",fib,skynet,nqueens,matmul"
                + " --param payload=object,1k --param queue=linked,transfer --param work=3"
                + " --param lock=fair,synchronized --param depth=20 --param connections=3"
                + " --param cutoff=4,10 --threads 1");
    assertThat(ended.status()).as(ended.toString()).isZero();
    runs = sandbox.runs("r");
  }

  @Test
  void everyAnswerFollowsItsParameters() {
    assertThat(runs).hasSize(26).allMatch(run -> run.status() == Status.OK);
  }

  @Test
  void theWorkersSharesOfALockAddUpAndAreRanked() {
    assertThat(of("mutex", "virtual"))
        .hasSize(2)
        .allSatisfy(
            run -> {
              double[] shares =
                  Format.JSON.convertValue(run.details().get("worker_shares"), double[].class);
              assertThat(run.metrics()).containsEntry("largest_worker_share", shares[0]);
              assertThat(shares).hasSize(8).isSortedAccordingTo((a, b) -> Double.compare(b, a));
              assertThat(Arrays.stream(shares).sum()).isCloseTo(1, within(1e-9));
            });
  }

  @Test
  void aFairLockIsSharedOutAndOneThatIsNotIsSkipped(@TempDir Path folder) throws Exception {
    Needs.goAndRust();
    Sandbox sandbox = new Sandbox(folder);
    sandbox.run(
        "--profile smoke --out r --workloads mutex-fair --impls virtual,kotlin,tokio,go,fibers"
            + " --threads 1");
    assertThat(sandbox.runs("r"))
        .hasSize(5)
        .allSatisfy(
            run -> {
              if (List.of("go", "fibers").contains(run.cell().impl())) {
                assertThat(run.status()).isEqualTo(Status.SKIPPED);
                assertThat(run.reason()).contains("fair");
              } else {
                assertThat(run.metrics().get("largest_worker_share")).isBetween(0.125, 0.14);
              }
            });
  }

  @Test
  void blockingTasksTakeTurnsOnAPool() {
    Run pool = of("fanout-blocking", "forkjoin").getFirst();
    assertThat(pool.metrics().get("most_alive")).isEqualTo(1);
    // 10 sleeps of 20 ms on one worker: the last task wakes 9 sleeps late.
    assertThat(pool.wallNs()).isGreaterThanOrEqualTo(200e6);
    assertThat(pool.latency().latP99Ns()).isGreaterThanOrEqualTo(180_000_000);
  }

  private static List<Run> of(String workload, String impl) {
    return runs.stream()
        .filter(run -> run.cell().workload().equals(workload) && run.cell().impl().equals(impl))
        .toList();
  }
}
