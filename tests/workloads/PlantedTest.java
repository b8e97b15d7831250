package tests.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Sandbox;
import tests.support.Slow;

/** Copies of scripts with a stall or a limit planted in them, and what the results say of it. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class PlantedTest {
  private static final long STALL_NANOS = 1_500_000_000;
  private static final String STALL = " Thread.sleep(" + STALL_NANOS / 1_000_000 + "); ";

  private static final String OPEN = "workloads/openloop/virtual.java";
  private static final String CHANNEL = "workloads/channel/virtual.java";

  /** 0.4 s of schedule. */
  private static final int SIZE = 4000;

  private static List<Run> runs;

  @BeforeAll
  static void measure(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder).withCopyOf(OPEN, CHANNEL, "workloads/openloop/parts");
    for (String family : List.of("openloop", "channel")) {
      String definition = "workloads/" + family + "/Definition.java";
      sandbox.copy(definition, definition);
    }
    sandbox.edit(OPEN, "sum += schedule", "if (index == 0)" + STALL + "sum += schedule");

    sandbox.edit(CHANNEL, "traffic.message(i)", "traffic.word(i)");
    Ended ended =
        sandbox.run(
            "--profile smoke --workloads openloop,spsc --param payload=1k"
                + " --param rate=10k,2k --out r --size "
                + SIZE);
    assertThat(ended.status()).as(ended.toString()).isZero();
    runs = sandbox.runs("r");
  }

  @Test
  void anOpenLoopShowsAStallInP99() {
    // The slowest 1% are the first 40 messages, all due within 4 ms of the stall's start.
    assertThat(run("openloop").latency().latP99Ns()).isGreaterThan(STALL_NANOS * 9 / 10);
  }

  @Test
  void messagesThatWereNeverSentAreCountedAndStayInTheHistogram() {
    // The stall outlasts the generator's patience. By then it had filled the channel, and had one
    // message with the receiver and one in hand.
    Run open = run("openloop");
    assertThat(open.metrics().get("unsent")).isGreaterThanOrEqualTo(SIZE - 1026).isLessThan(SIZE);
    assertThat(open.latency().histogram().orElseThrow().getTotalCount()).isEqualTo(SIZE);
  }

  @Test
  void aGeneratorThatIsHeldUpReportsItsLagAndItsLateMessages() {
    // At this rate the channel is full after 0.5 s, and what is due in the next second is late.
    Run slow =
        runs.stream()
            .filter(run -> "2000".equals(run.cell().params().get("rate")))
            .findFirst()
            .orElseThrow();
    assertThat(slow.metrics().get("late")).isGreaterThan(1000);
    assertThat(slow.metrics().get("lag_p99_ns")).isGreaterThan(STALL_NANOS / 2);
  }

  @Test
  void aScriptThatSendsWordsIsSkippedForAnotherPayload() {
    assertThat(run("spsc").status()).isEqualTo(Status.SKIPPED);
    assertThat(run("spsc").reason()).contains("payload");
  }

  private static Run run(String workload) {
    return runs.stream()
        .filter(run -> run.cell().workload().equals(workload))
        .filter(run -> !"2000".equals(run.cell().params().get("rate")))
        .findFirst()
        .orElseThrow();
  }
}
