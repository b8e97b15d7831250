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
import org.junit.jupiter.api.parallel.Isolated;
import tests.support.Invocation.Ended;
import tests.support.OlderJdk;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

@Isolated("A remedy is ok only on CPUs that are free")
@Slow
class HazardsTest {
  @TempDir Path folder;

  private Map<String, Run> runs(String flags, String... more) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended = sandbox.run("--profile smoke --out r --workloads " + flags, more);
    assertThat(ended.status()).as(ended.toString()).isZero();
    return sandbox.runs("r").stream()
        .collect(
            Collectors.toMap(run -> run.cell().workload() + " " + run.cell().impl(), run -> run));
  }

  private static String outcome(Run run) {
    return run.text("outcome").orElseThrow();
  }

  @Test
  void thoseThatHoldTheSchedulerDegradeAndTheirRemediesAreOk() throws Exception {
    Map<String, Run> runs = runs("hazards --size 300");
    assertThat(runs.values()).hasSize(14);
    // So short a run of these two shows only how fast a cold JVM starts threads.
    for (String name : List.of("thread-cache", "thread-cache-mended")) {
      assertThat(outcome(runs.remove(name + " virtual"))).as(name).isIn("ok", "degraded");
    }
    // From JDK 26, only the initialiser's own carrier is held.
    boolean carrierIsLeft =
        Runtime.version().feature() >= 26 && Runtime.getRuntime().availableProcessors() > 1;
    assertThat(outcome(runs.remove("class-init virtual")))
        .isEqualTo(carrierIsLeft ? "ok" : "degraded");
    for (String name : List.of("native-frame", "cpu-hog", "event-loop")) {
      assertThat(outcome(runs.remove(name + " virtual"))).as(name).isEqualTo("degraded");
    }
    assertAllOk(runs);
  }

  /** Until its code is compiled, a JVM falls behind the load. That must be under a tenth of it. */
  @Test
  @Release
  void aSharedPoolIsOkInARunThatOutlastsTheColdStart() throws Exception {
    assertThat(outcome(runs("thread-cache-mended --size 10k").get("thread-cache-mended virtual")))
        .isEqualTo("ok");
  }

  @Test
  @Release
  void onJdk21MonitorsPinAndADeadlockIsAFindingWithADump() throws Exception {
    Map<String, Run> runs = runs("monitor* --size 300 --jdk", "21=" + OlderJdk.home());
    assertThat(runs.values()).hasSize(8);
    assertThat(outcome(runs.remove("monitor virtual+21"))).isEqualTo("degraded");
    Run stuck = runs.remove("monitor-and-lock virtual+21");
    assertThat(stuck.status()).isEqualTo(Status.OK);
    assertThat(outcome(stuck)).isEqualTo("deadlock");
    assertThat(stuck.text("thread_dump").orElseThrow())
        .contains("parkOnCarrierThread", "finishInMonitor");
    assertAllOk(runs);
  }

  private static void assertAllOk(Map<String, Run> runs) {
    assertThat(runs).allSatisfy((name, run) -> assertThat(outcome(run)).as(name).isEqualTo("ok"));
  }
}
