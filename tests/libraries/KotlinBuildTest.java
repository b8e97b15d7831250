package tests.libraries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import lib.results.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;

/** What a user does to a Kotlin script. Each compiler started costs seconds, so there are two. */
@Execution(ExecutionMode.CONCURRENT)
@Release
class KotlinBuildTest {
  private static final String KOTLIN = "workloads/channel/kotlin.kt";
  private static final String MINE = "workloads/channel/mine.kt";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder).withCopyOf("workloads/channel/Definition.java");
    sandbox.copy(KOTLIN, MINE);
  }

  @Test
  void aCopyIsAnImplementationAndNoOldBuildOfItRuns() throws Exception {
    // No earlier run of this test has left this content in the cache.
    sandbox.edit(MINE, "fun prepare", "// " + UUID.randomUUID() + "\nfun prepare");
    Ended first = sandbox.run("--profile smoke --workloads spsc --out first");
    assertThat(first.status()).as(first.toString()).isZero();
    assertThat(first.err()).contains("Building " + MINE).doesNotContain("WARNING");
    assertThat(sandbox.runs("first"))
        .singleElement()
        .matches(run -> run.cell().impl().equals("mine") && run.status() == Status.OK);
    assertThat(sandbox.meta("first").versions())
        .containsKeys("kotlinc", "org.jetbrains.kotlinx:kotlinx-coroutines-core-jvm");

    sandbox.edit("lib/harness/Answer.java", "ops + other.ops", "ops - other.ops");
    Ended stale = sandbox.run("--profile smoke --workloads spsc --out stale --no-build");
    assertThat(stale.status()).isEqualTo(2);
    assertThat(stale.err()).contains(MINE + " is not built as it is now");
    sandbox.edit("lib/harness/Answer.java", "ops - other.ops", "ops + other.ops");

    sandbox.edit(MINE, "count++", "cuont++");
    Ended broken = sandbox.run("--profile smoke --workloads spsc --out broken");
    assertThat(broken.status()).isEqualTo(1);
    assertThat(broken.err())
        .containsPattern("(?m)^" + MINE + ":\\d+:\\d+: error: unresolved reference 'cuont'")
        .doesNotContain("\tat ");
    assertThat(sandbox.path("broken")).doesNotExist();
  }

  @Test
  void javaAmongItsSourcesIsRefusedBecauseNothingWouldCompileIt() throws Exception {
    sandbox.edit(MINE, "//DEPS ../../lib/harness", "//SOURCES ../../lib/harness");
    Ended ended = sandbox.run("--profile smoke --workloads spsc --out r");
    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.err()).contains(MINE + " does not build", "name a Java file in //DEPS");
  }

  @Test
  void aJavaScriptOfTheSameNameIsRefused() throws Exception {
    sandbox.copy("workloads/channel/virtual.java", "workloads/channel/mine.java");
    Ended ended = sandbox.run("--list");
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).contains(MINE + " and mine.java are both the implementation 'mine'");
  }
}
