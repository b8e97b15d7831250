package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

/** A project outside the checkout, with scripts and classes of its own. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class OwnProjectTest {
  private static final String CACHE = "src/main/java/example/Cache.java";
  private static final String GET = "    long value =";
  private static final String SLOWLY =
      "    java.util.concurrent.locks.LockSupport.parkNanos(1);\n" + GET;

  /** Warm, but as brief as can be. */
  private static final String BRIEF = "--profile smoke --warmup 1 --size 5k ";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  private void compileInto(String classes) throws Exception {
    sandbox.shell("\"$JAVA_HOME/bin/javac\" -d '" + classes + "' " + CACHE);
  }

  @Test
  void fromAnEmptyFolderToAComparisonIsTwoCommands() throws Exception {
    assertThat(sandbox.run("--new counter").out()).contains("run.java --workloads counter");
    Ended ended = sandbox.run("--profile smoke --workloads counter --param workers=1,3 --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r"))
        .hasSize(4)
        .allMatch(run -> run.metrics().containsKey("collisions"));

    for (String taken : List.of("counter", "SPSC", "../up")) {
      assertThat(sandbox.run("--new " + taken).status()).as(taken).isEqualTo(2);
    }
  }

  @Test
  @Release
  void aChangedBuildIsNeverRunStaleAndIsRecordedWithoutItsPath() throws Exception {
    sandbox.copy("examples/cache", "");
    // A header line that only JBang reads has it build this one.
    Files.writeString(
        sandbox.path("workloads/cache/other.java"),
        "//GAV a:b:1\n" + sandbox.text("workloads/cache/lru.java"));
    compileInto("my classes");
    String flags = "--profile smoke --workloads hits --classpath";
    Ended first = sandbox.run(flags, "my classes:build/resources/main", "--out", "a");
    assertThat(first.status()).as(first.toString()).isZero();
    assertThat(first.err()).contains("nothing is at build/resources/main");

    sandbox.edit(CACHE, "this.entries = entries", "this.entries = entries / 5");
    compileInto("my classes");
    sandbox.run(flags, sandbox.path("my classes").toString(), "--out", "b");
    assertThat(sandbox.runs("a")).hasSize(2).allMatch(run -> run.metrics().get("hit_rate") > 0.4);
    assertThat(sandbox.runs("b")).hasSize(2).allMatch(run -> run.metrics().get("hit_rate") < 0.2);
    String key = "--classpath: my classes";
    assertThat(sandbox.meta("b").versions().get(key))
        .isNotNull()
        .isNotEqualTo(sandbox.meta("a").versions().get(key));
    assertThat(sandbox.text("b/meta.json") + sandbox.text("b/raw.jsonl"))
        .doesNotContain(sandbox.path("").toString());
    assertThat(sandbox.run("--resume a").err()).contains("these changed: the class path");
  }

  @Test
  @Release
  void aHandlerOfOnesOwnIsSizedOnEachModelAgainstARealServer() throws Exception {
    sandbox.copy("examples/cache", "");
    compileInto("classes");
    String flags =
        "--profile smoke --workloads handler --classpath classes --size 300 --param rate=100"
            + " --param slo=60s --param deadline=60s --out ";
    AtomicInteger answered = new AtomicInteger();
    try (ServerSocket server = new ServerSocket(0, 100, InetAddress.getLoopbackAddress())) {
      Thread.startVirtualThread(new FutureTask<>(() -> serve(server, answered)));
      Ended ended = sandbox.with("PORT", "" + server.getLocalPort()).run(flags + "r");
      assertThat(ended.status()).as(ended.toString()).isZero();
    }
    assertThat(sandbox.runs("r")).hasSize(2).allMatch(run -> run.metrics().get("completed") == 30);
    // Two models, each with two passes of warm-up.
    assertThat(answered).hasValue(2 * 3 * 30);
    assertThat(sandbox.text("r/sizing.csv")).contains("\nshop+platform,", "\nshop+virtual,");

    Ended alone = sandbox.run(flags + "down --impls shop+virtual");
    assertThat(alone.status()).isOne();
    assertThat(alone.err()).contains("Connection refused");
  }

  private static Void serve(ServerSocket server, AtomicInteger answered) throws IOException {
    while (true) {
      Socket client = server.accept();
      Callable<Integer> echo =
          () -> {
            try (client) {
              while (client.getInputStream().read(new byte[64]) > 0) {
                answered.incrementAndGet();
                client.getOutputStream().write('\n');
              }
            }
            return 0;
          };
      Thread.startVirtualThread(new FutureTask<>(echo));
    }
  }

  @Test
  @Release
  void aKotlinScriptGetsTheClassesToo() throws Exception {
    sandbox.copy("examples/cache/src", "src");
    sandbox.copy("workloads/cpu/kotlin.kt", "workloads/cpu/mine.kt");
    sandbox.edit(
        "workloads/cpu/mine.kt",
        "fun main(args: Array<String>)",
        "val used = example.Cache(1)\n\nfun main(args: Array<String>)");
    compileInto("classes");
    Ended ended = sandbox.run("--profile smoke --workloads cpu --impls mine --classpath classes");
    assertThat(ended.status()).as(ended.toString()).isZero();
  }

  @Test
  @Release
  void aScriptThatTheWorkingTreeHasLostFailsTheGateAndANewOneDoesNot() throws Exception {
    sandbox.run("--new counter");
    String definition = "workloads/counter/Definition.java";
    sandbox.edit(definition, "new Case(\"counter\"", "new Case(\"renamed\"");
    sandbox.commit("workloads");
    sandbox.shell("cd workloads/counter && mv locked.java newer.java");
    sandbox.edit(definition, "new Case(\"renamed\"", "new Case(\"counter\"");

    Ended ended =
        sandbox.run(BRIEF + "--workloads counter --git-ref before=HEAD --fail-on-regression 900");

    assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
    assertThat(ended.err()).contains("has no case counter", "left out newer+before");
    assertThat(ended.out())
        .contains("Gate failed in 1 cell")
        .contains("skipped where locked+before works: the working tree lacks the script");
  }

  /** The base branch has moved on since the pull request forked, which is not that one's doing. */
  @Test
  @Release
  void theWorkflowsStepsFailAPlantedSlowdown() throws Exception {
    Needs.maven();
    sandbox.copy("examples/cache", "pr");
    String git = "git -C pr -c user.name=test -c user.email=test@example.com ";
    sandbox.shell(
        git
            + "init -qb main && "
            + git
            + "add . && "
            + git
            + "commit -qm first && "
            + git
            + "checkout -qb slow");
    sandbox.edit("pr/" + CACHE, GET, SLOWLY);
    sandbox.shell(git + "commit -qam slower && " + git + "checkout -q main");
    sandbox.edit("pr/" + CACHE, "this.entries = entries", "this.entries = entries + 400");
    sandbox.shell(git + "commit -qam roomier && " + git + "merge -q --no-edit slow");

    sandbox.with("GITHUB_STEP_SUMMARY", sandbox.path("summary").toString());
    Files.createSymbolicLink(sandbox.path("handoff"), Sandbox.ROOT);

    List<String> steps = sandbox.shellSteps("pr/.github/workflows/benchmark.yml");
    assertThat(steps).hasSize(2);
    String compare =
        steps
            .get(0)
            .strip()
            .replace("--budget 10m", "--profile smoke --warmup 5")
            .replace("regression 5", "regression 50");
    assertThat(sandbox.shell(compare + " || echo exit $?")).endsWith("exit 3\n");
    sandbox.shell(steps.get(1));
    assertThat(sandbox.text("summary"))
        .contains("**Gate failed in 1 cell.**", "CacheBench.get, jmh+pr");

    Ended unknown = sandbox.run("--jmh Missing --classpath pr/target/benchmarks.jar");
    assertThat(unknown.err()).contains("no benchmark matches", "example.CacheBench.get");
    Ended unbuilt =
        sandbox.run("--jmh Cache --classpath pr/target/benchmarks.jar --git-ref a=HEAD");
    assertThat(unbuilt.err()).contains("--git-ref builds no classes");
  }

  @Test
  void aScriptInOnesOwnFolderRunsAloneAndWhatItBorrowsStaysOutOfResults() throws Exception {
    sandbox.copy("workloads/cpu/platform.java", "workloads/cpu/mine.java");
    sandbox.run("--new counter");

    for (String script : List.of("workloads/counter/atomic.java", "workloads/cpu/mine.java")) {
      Ended alone =
          sandbox
              .jbang(sandbox.path(script), List.of("--size=100", "--warmup-ms=0", "--measure-ms=0"))
              .await();
      assertThat(alone.status()).as(alone.toString()).isZero();
    }
    assertThat(sandbox.shell("git init --quiet && git status --short --untracked-files=all"))
        .doesNotContain("lib/");
    String listing = sandbox.run("--list --workloads cpu").out();
    Path merged = Path.of(StringUtils.substringAfter(listing, "The scripts are in ").strip());
    assertThat(merged.resolve("cpu/virtual.java"))
        .hasSameTextualContentAs(Sandbox.ROOT.resolve("workloads/cpu/virtual.java"));
    sandbox.edit("workloads/cpu/virtual.java", "class virtual", "// Mine now.\nclass virtual");
    sandbox.run("--list");
    assertThat(sandbox.text("workloads/cpu/virtual.java")).contains("Mine now");
  }

  @Test
  @Release
  void aTunedScriptThatLacksItsSchedulerGivesTheCommand() throws Exception {
    Ended alone =
        sandbox
            .jbang(Sandbox.ROOT.resolve("workloads/channel/virtual-tuned.java"), List.of())
            .await();
    assertThat(alone.status()).isEqualTo(2);
    assertThat(alone.err()).contains("run.java --workloads channel --impls virtual-tuned");
  }
}
