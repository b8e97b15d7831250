package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Invocation;
import tests.support.Invocation.Ended;
import tests.support.Plans;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;
import tests.support.Waiting;

/** Signals, a full disk, a second runner, and resuming after each. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class SurvivalTest {
  private static final String FLAGS =
      "--profile smoke --workloads spsc --size 1000 --out r --reps ";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder).withCopyOf("workloads/channel/Definition.java");
  }

  /** Starts four runs, and waits until the third hangs with a child of its own. */
  private Invocation startAndHang() throws Exception {
    sandbox.byLauncher();
    Invocation runner = sandbox.start(FLAGS + "4 --external", sandbox.stub("hang-on-third"));
    Waiting.until("the third run hangs", () -> sandbox.stubProcesses().size() == 4);
    return runner;
  }

  private void resumesToRounds(int rounds) throws Exception {
    String before = sandbox.text("r/raw.jsonl");
    Ended resumed = sandbox.run("--resume r");
    assertThat(resumed.status()).as(resumed.toString()).isZero();
    assertThat(sandbox.text("r/raw.jsonl"))
        .startsWith(before.substring(0, before.lastIndexOf('}') + 1));
    assertThat(sandbox.runs("r")).allMatch(run -> run.status() == Status.OK);
    assertThat(sandbox.runs("r"))
        .extracting(Run::round)
        .isEqualTo(Stream.iterate(1, n -> n + 1).limit(rounds).toList());
    assertThat(sandbox.meta("r").complete()).isTrue();
    assertThat(sandbox.text("r/summary.md")).doesNotContainIgnoringCase("partial");
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "TERM"})
  void aSignalKeepsFinishedRunsAndWritesMarkedReports(String signal) throws Exception {
    // A shell hands its background jobs an ignored SIGINT, and these tests may be one.
    sandbox.through("perl", "-e", "$SIG{INT} = 'DEFAULT'; exec @ARGV");
    Invocation runner = startAndHang();
    runner.signal(signal);
    Ended ended = runner.await();
    assertThat(ended.status()).as(ended.toString()).isEqualTo(130);
    assertThat(ended.err()).contains("run.java --resume r").doesNotContain("\tat ");
    Waiting.untilGone(sandbox.stubProcesses());
    assertThat(sandbox.runs("r")).extracting(Run::status).containsExactly(Status.OK, Status.OK);
    assertThat(sandbox.text("r/summary.md")).containsIgnoringCase("partial");
    assertThat(sandbox.text("r/report.html")).containsIgnoringCase("partial");
    resumesToRounds(4);
  }

  @Test
  @Release
  void aKilledRunnerTakesItsChildAlongAndATornLineIsMended() throws Exception {
    Invocation runner = startAndHang();
    Ended second =
        sandbox.run(
            "--profile smoke --workloads spsc --out other --external", sandbox.stub("honest"));
    assertThat(second.status()).isEqualTo(2);
    assertThat(second.err())
        .contains("process " + runner.process().pid(), "measuring into")
        .hasLineCount(1);

    runner.signal("KILL");
    runner.await();
    Waiting.untilGone(sandbox.stubProcesses());
    Files.writeString(
        sandbox.path("r/raw.jsonl"), "{\"format\":1,\"set\n", StandardOpenOption.APPEND);
    resumesToRounds(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "KILL"})
  @Release
  void noStoppedRivalOutlivesTheRunner(String signal) throws Exception {
    Invocation runner =
        sandbox.start(
            FLAGS.replace("smoke", "quick") + "1",
            "--external=" + sandbox.stub("turns"),
            "--external=" + sandbox.stub("hang-in-turn"));
    Waiting.until(
        "a turn hangs",
        () ->
            Files.exists(sandbox.path("turns")) && sandbox.text("turns").contains("hang-in-turn"));
    runner.signal(signal);
    runner.await();
    assertThat(sandbox.stubProcesses()).hasSize(2);
    Waiting.untilGone(sandbox.stubProcesses());
    assertThat(sandbox.runs("r")).isEmpty();
  }

  @Test
  @Release
  void aRunThatWasSuspendedPastItsTimeoutIsMadeAgain() throws Exception {
    Invocation runner =
        sandbox.start(FLAGS + "4 --timeout 3s --external", sandbox.stub("hang-on-third"));
    Waiting.until("the third run hangs", () -> sandbox.stubProcesses().size() == 4);
    runner.signal("STOP");
    Thread.sleep(3500);
    runner.signal("CONT");
    // What the first attempt came to does not count, though here it would never have ended.
    Ended ended = runner.await();
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.err()).contains("suspended during spsc");
    assertThat(sandbox.runs("r")).hasSize(4).allMatch(run -> run.status() == Status.OK);
  }

  @Test
  @Release
  void anExternalProgramsLogMayChangeButNotItsInput() throws Exception {
    String stub = Sandbox.ROOT.resolve("tests/stubs/stub.sh").toString();
    Files.writeString(
        sandbox.path("bench.sh"),
        "date +%N | tee -a $1 >>$2; shift 2; exec " + stub + " honest . \"$@\"");
    Files.writeString(sandbox.path("old.log"), "from an earlier day");
    sandbox.run(FLAGS + "2 --external", "mine=bash bench.sh old.log new.log");
    Files.writeString(
        sandbox.path("r/raw.jsonl"), sandbox.text("r/raw.jsonl").lines().findFirst().orElseThrow());
    resumesToRounds(2);

    sandbox.edit("bench.sh", "date", " date");
    assertThat(sandbox.run("--resume r").err())
        .contains("these changed: bench.sh of --external mine\n");
  }

  @Test
  @Release
  void whatAKilledRunnerLeftInTheCacheIsClearedByTheNext() throws Exception {
    Path left = Plans.BENCH.home().cache().resolve("scratch").resolve(UUID.randomUUID().toString());
    sandbox.shell("mkdir -p '@' && mkfifo '@/go' && touch '@.lock'".replace("@", left.toString()));
    sandbox.run(FLAGS + "1 --external", sandbox.stub("honest"));
    assertThat(left).doesNotExist();
  }

  @Test
  @Release
  void aFullDiskLeavesWholeLines() throws Exception {
    // The first call builds what the second could not write.
    sandbox.run("--list --external", sandbox.stub("honest"));
    sandbox.through("bash", "-c", "ulimit -f 4 && exec \"$@\"", "limited");
    Ended ended = sandbox.run(FLAGS + "20 --external", sandbox.stub("honest"));
    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.err())
        .contains("raw.jsonl: File too large", "--resume r")
        .doesNotContain("\tat ");
    assertThat(sandbox.runs("r")).hasSizeBetween(1, 19);

    // An editor may drop the last newline, which must not cost that run.
    Files.writeString(sandbox.path("r/raw.jsonl"), sandbox.text("r/raw.jsonl").strip());
    sandbox.through();
    resumesToRounds(20);
  }

  @Test
  void resumingNamesWhatChanged() throws Exception {
    String script = "workloads/channel/virtual.java";
    sandbox.copy(script, script);
    sandbox.run(FLAGS + "1");
    String raw = sandbox.text("r/raw.jsonl");
    sandbox.edit(script, "count++;", "count += 1;");
    sandbox.edit(
        sandbox.privateFile("r", "resume.json"), "\"the runner\" : \"", "\"the runner\" : \"0");
    sandbox.edit(
        sandbox.privateFile("r", "resume.json"), "\"the JDK\" : \"", "\"the JDK\" : \"an older ");
    sandbox.edit(
        sandbox.privateFile("r", "resume.json"),
        "\"the CPU model\" : \"",
        "\"the CPU model\" : \"another ");
    Ended ended = sandbox.run("--resume r");
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err())
        .contains("these changed: the CPU model (another ", "the JDK", "the runner", script);
    assertThat(sandbox.text("r/raw.jsonl")).isEqualTo(raw);
  }

  @Test
  @Release
  void aRunThatTheLastReleaseLeftInItsFolderResumesAndLeavesItSafeToPassOn() throws Exception {
    sandbox.copy("workloads/channel/parts", "workloads/channel/parts");
    sandbox.copy("workloads/channel/virtual.java", "workloads/channel/virtual.java");
    sandbox.run(FLAGS + "2");
    sandbox.shell(
        "sed -i '$d' r/raw.jsonl && mv state/handoff/*/resume.json r && echo secret"
            + " >r/private.log");
    sandbox.edit("r/meta.json", "\"complete\" : true", "\"complete\" : false");
    sandbox.edit("r/resume.json", "\"the runner\" : \"", "\"the runner\" : \"0");
    sandbox.edit(
        "r/resume.json", "\"lib/harness/Job.java\" : \"", "\"lib/harness/Job.java\" : \"0");

    sandbox.edit("r/resume.json", "/virtual.java\" : \"", "/virtual.java\" : \"0");

    Ended ended = sandbox.run("--resume r");

    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r")).hasSize(2);
    assertThat(sandbox.meta("r").notes()).anyMatch(note -> note.contains("earlier release"));
    assertThat(List.of("r/resume.json", "r/private.log"))
        .noneMatch(file -> Files.exists(sandbox.path(file)));
    assertThat(sandbox.text(sandbox.privateFile("r", "private.log"))).contains("secret");
  }
}
