package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Waiting;

/** A user's script meets its files, flags and classes as it does under {@code java}. */
@Execution(ExecutionMode.CONCURRENT)
@Release
class AsJavaWouldTest {
  private static final String SMOKE = "--profile smoke --workloads counter --out r --impls atomic";
  private static final String SCRIPT = "workloads/counter/atomic.java";
  private static final String PREPARE = "static Pass prepare(Job job) {";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
    sandbox.run("--new counter");
  }

  private void prepareWith(String statement) throws IOException {
    sandbox.edit(SCRIPT, PREPARE, "static Pass prepare(Job job) throws Exception {" + statement);
  }

  private void assertDone(Ended ended) {
    assertThat(ended.status()).as(ended.toString()).isZero();
  }

  @Test
  void pathsStartInTheFolderOfTheCommandAndArgumentFilesCountAsTyped() throws Exception {
    prepareWith("java.nio.file.Files.readString(java.nio.file.Path.of(\"in.txt\"));");
    sandbox.shell("touch in.txt; echo '-XX:+UseZGC -Xmx200m -Dword=hunter2 -Xlog:gc:gc.log' >args");
    assertDone(sandbox.run(SMOKE + " --variant at=@args --variant xx=-XX:VMOptionsFile=args"));
    assertThat(sandbox.runs("r"))
        .filteredOn(run -> run.base().isPresent())
        .hasSize(2)
        .allSatisfy(
            run ->
                assertThat(run.setup().jvmFlags())
                    .contains("-XX:+UseZGC", "-Xms200m")
                    .doesNotContain("-XX:+UseG1GC", "-Xmx1g"));
    assertThat(sandbox.path("gc.log")).exists();
    assertThat(sandbox.text("r/meta.json") + sandbox.text("r/raw.jsonl")).doesNotContain("hunter2");
  }

  @Test
  void aResumeFromAnotherFolderRunsInTheFirst() throws Exception {
    sandbox.shell("mkdir first second");
    String flags =
        "--profile smoke --workloads spsc --impls virtual --out ../r --variant log=-Xlog:gc:gc.log";
    assertDone(new Sandbox(sandbox.path("first")).run(flags));
    sandbox.shell("rm first/gc.log*; : >r/raw.jsonl");
    assertDone(
        new Sandbox(sandbox.path("second"))
            .with("XDG_STATE_HOME", "" + sandbox.path("first/state"))
            .run("--resume ../r"));
    assertThat(sandbox.path("first/gc.log")).exists();
    assertThat(sandbox.path("second/gc.log")).doesNotExist();
  }

  @Test
  void aHelperProcessIsEndedAndFailsNothing() throws Exception {
    prepareWith(
        "job.once(() -> java.nio.file.Files.writeString(java.nio.file.Path.of(\"pids\"), \"\" + new"
            + " ProcessBuilder(\"sleep\", \"300\").inheritIO().start().pid()));");
    assertDone(sandbox.run(SMOKE));
    assertThat(sandbox.stubProcesses()).hasSize(1);
    Waiting.untilGone(sandbox.stubProcesses());
  }

  @Test
  void aClassPathTooLongForOneArgumentBuildsAndRuns() throws Exception {
    sandbox.copy("examples/cache/src", "src");
    String folder = "lib " + "x".repeat(200);
    sandbox.shell(
        """
        "$JAVA_HOME/bin/javac" -d classes src/main/java/example/Cache.java
        mkdir '%s' && cd "$_" && "$JAVA_HOME/bin/jar" cf 0.jar -C ../src .
        for i in {1..700}; do cp 0.jar $i.jar; done
        printf '%%s:' "$PWD"/*.jar >../path.txt && echo classes >>../path.txt
        """
            .formatted(folder));
    assertThat(Files.size(sandbox.path("path.txt"))).isGreaterThan(128 << 10);
    sandbox.copy("workloads/cpu/sequential.java", "workloads/cpu/plain.java");
    sandbox.edit("workloads/cpu/plain.java", "Harness.run(", "new example.Cache(1); Harness.run(");
    // A header line that only JBang reads has it build this one.
    Files.writeString(
        sandbox.path("workloads/cpu/other.java"),
        "//GAV a:b:1\n" + sandbox.text("workloads/cpu/plain.java"));
    sandbox.copy("workloads/cpu/kotlin.kt", "workloads/cpu/mine.kt");
    sandbox.edit("workloads/cpu/mine.kt", "fun main(", "val used = example.Cache(1)\n\nfun main(");
    assertDone(
        sandbox.run(
            "--profile smoke --workloads cpu --impls plain,other,mine --classpath @path.txt"
                + " --out r"));
    assertThat(sandbox.runs("r")).hasSize(3);
  }

  @Test
  void theDefaultProfileKeepsAUsersScripts() throws Exception {
    sandbox.copy("workloads/channel/virtual.java", "workloads/channel/mine.java");
    assertThat(sandbox.run("--workloads spsc,counter --dry-run").out())
        .contains("mine", "atomic", "locked")
        .doesNotContain("jox");
  }

  @Test
  void aConnectionThatTimesOutWhileStoppedRunsUnbrokenUnlessASliceIsGiven() throws Exception {
    // It fails whenever it could be stopped, which a real timeout does only by chance.
    prepareWith(
        "if (System.getenv(\"HANDOFF_TURNS\") != null && job.once(() -> new int[1])[0]++ > 0) {"
            + " throw new java.io.IOException(); }");
    String flags = "--workloads counter --size 10k --reps 3 --out ";
    assertDone(sandbox.run(flags + "r"));
    assertThat(sandbox.runs("r")).hasSize(6).allMatch(run -> run.inMatch().slices() == null);
    assertThat(sandbox.meta("r").notes())
        .anyMatch(note -> note.endsWith("in turns, atomic failed"));
    assertThat(sandbox.run(flags + "sliced --slice 20ms").status()).isOne();
  }
}
