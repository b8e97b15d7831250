package tests.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.OlderJdk;
import tests.support.Sandbox;
import tests.support.Slow;

/** A culprit holds its carriers for as long as it is watched, so only "ok" depends on speed. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class HazardsTest {
  @TempDir Path folder;

  private Map<String, Run> runs(String flags, String... more) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended = sandbox.run("--size 300 --out r --workloads " + flags, more);
    assertThat(ended.status()).as(ended.toString()).isZero();
    return sandbox.runs("r").stream()
        .collect(
            Collectors.toMap(run -> run.cell().workload() + " " + run.cell().impl(), run -> run));
  }

  @Test
  void everyHazardEndsAndThoseThatHoldTheSchedulerDegrade() throws Exception {
    Map<String, Run> runs = runs("hazards");
    assertThat(runs.values())
        .hasSize(14)
        .extracting(run -> run.text("outcome").orElseThrow())
        .isSubsetOf("ok", "degraded");
    for (String name : List.of("native-frame", "class-init", "cpu-hog", "event-loop")) {
      assertThat(runs.get(name + " virtual").text("outcome").orElseThrow())
          .as(name)
          .isEqualTo("degraded");
    }
  }

  @Test
  void onJdk21MonitorsPinAndADeadlockIsAFindingWithADump() throws Exception {
    Map<String, Run> runs = runs("monitor,monitor-and-lock* --jdk", "21=" + OlderJdk.home());
    assertThat(runs.get("monitor virtual+21").text("outcome").orElseThrow()).isEqualTo("degraded");
    Run stuck = runs.remove("monitor-and-lock virtual+21");
    assertThat(stuck.status()).isEqualTo(Status.OK);
    assertThat(stuck.text("outcome").orElseThrow()).isEqualTo("deadlock");
    assertThat(stuck.text("thread_dump").orElseThrow())
        .contains("parkOnCarrierThread", "finishInMonitor");
    assertThat(runs.values())
        .hasSize(5)
        .noneMatch(run -> run.text("outcome").orElseThrow().equals("deadlock"));
  }
}
