package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;

/** What docs/extending.md promises. */
@Release
@Execution(ExecutionMode.CONCURRENT)
class ExtendingTest {
  @TempDir Path folder;

  @Test
  void aFamilyWithItsOwnFigureIsOneFolder() throws Exception {
    Sandbox sandbox = new Sandbox(folder).withCopyOf();
    sandbox.copy("examples/cache/src", "src");
    sandbox.copy("examples/cache/workloads/cache", "workloads/cache");
    sandbox.shell("\"$JAVA_HOME/bin/javac\" -d classes src/main/java/example/Cache.java");
    sandbox.edit(
        "workloads/cache/lru.java",
        "new Cache(500)",
        "new Cache(Integer.getInteger(\"entries\", 500))");
    sandbox.edit(
        "workloads/cache/lru.java",
        "job.afterPass(",
        "job.metric(\"undeclared\", 7); job.afterPass(");

    Ended ended =
        sandbox.run(
            "--profile smoke --warmup 1 --workloads cache --classpath classes --variant"
                + " small=-Dentries=50 --fail-on-regression 5 --out r");
    assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
    assertThat(ended.out()).contains("Gate failed", "lru+small");
    assertThat(sandbox.runs("r")).allMatch(run -> run.metrics().get("hit_rate") > 0);
    assertThat(sandbox.text("r/summary.csv").lines().findFirst().orElseThrow().split(","))
        .contains("hit_rate", "undeclared");
    assertThat(sandbox.text("r/compare.csv")).contains(",hit rate,");
    assertThat(sandbox.text("r/report.html")).contains("hit rate", "undeclared");
    assertThat(sandbox.meta("r").plan().cases())
        .allMatch(one -> one.group().title().equals("Caches"));
  }

  @Test
  void aCopyThatStartsOsThreadsIsHeldToTheLimit() throws Exception {
    String script = "workloads/idle/virtual.java";
    Sandbox sandbox = new Sandbox(folder).withCopyOf("workloads/idle/Definition.java", script);
    sandbox.edit(script, "Thread.ofVirtual()", "Thread.ofPlatform()");
    // Reaching the real limit would take many seconds, so the script gets a lower one.
    sandbox.edit(
        "lib/harness/Harness.java",
        "Long.parseLong(mostThreads)",
        "Long.parseLong(mostThreads) / 100");
    Ended ended = sandbox.run("--profile smoke --size 100k --out r");
    assertThat(ended.status()).as(ended.toString()).isOne();
    assertThat(ended.err()).contains("nothing was measured");
    Run run = sandbox.runs("r").getFirst();
    assertThat(run.status()).isEqualTo(Status.SKIPPED);
    assertThat(run.reason()).contains("OS threads in a pass", "//TASK os-thread");
  }

  @Test
  void scriptsTakeTurnsWithNoEdit() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended =
        sandbox.run(
            "--profile quick --workloads spsc --size 10k --impls virtual,platform --reps 1 --out"
                + " r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r"))
        .hasSize(2)
        .allSatisfy(run -> assertThat(run.inMatch().slices()).isBetween(2, run.passes()));
  }
}
