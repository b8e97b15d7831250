package tests.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import lib.results.Figure;
import lib.results.Run;
import org.apache.commons.lang3.function.Failable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.OlderJdk;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

/**
 * {@code --jmh}, on a file whose benchmarks sleep. A sleep can only be late, so rates are bounded.
 */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class JmhCommandTest {
  private static final String SMOKE = "--jmh Kinds.java --profile smoke --out r";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder);
    sandbox.copy("tests/stubs/jmh/Kinds.java", "Kinds.java");
  }

  private Run runOf(String name) throws IOException {
    return sandbox.runs("r").stream()
        .filter(run -> run.cell().workload().equals(name))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void eachMethodModeAndParameterIsACaseAndOneThatThrowsFails() throws Exception {
    Ended ended = sandbox.run(SMOKE);
    assertThat(ended.status()).as(ended.toString()).isOne();
    assertThat(sandbox.runs("r"))
        .map(
            run ->
                (run.cell().workload() + " " + run.cell().paramsText()).strip()
                    + " "
                    + run.status())
        .containsExactlyInAnyOrder(
            "Kinds.sized napLength=Short ok",
            "Kinds.sized napLength=Long ok",
            "Kinds.thousand:avgt ok",
            "Kinds.thousand:sample ok",
            "Kinds.once ok",
            "Kinds.renewed ok",
            "Kinds.pair ok",
            "Kinds.flagged ok",
            "Kinds.broken error");
    assertThat(ended.err()).contains("ArithmeticException: planted");
    assertThat(Figure.RATE.in(runOf("Kinds.thousand:avgt"))).isBetween(501.0, 500_001.0);
    assertThat(Figure.RATE.in(runOf("Kinds.once"))).isLessThan(500);
    assertThat(runOf("Kinds.flagged").reading().gc()).isEqualTo("Serial");
    assertThat(runOf("Kinds.flagged").reading().heapMaxKb()).isLessThanOrEqualTo(300 << 10);
    assertThat(runOf("Kinds.once").setup().jvmFlags())
        .contains("-DcompilerBlackholesEnabled=true", "-XX:CompileCommandFile=(withheld)")
        .filteredOn(flag -> flag.contains("HugePages"))
        .containsExactly("-XX:-UseTransparentHugePages");
    assertThat(runOf("Kinds.pair").metrics()).containsOnlyKeys("member.reader", "member.writer");
    assertThat(sandbox.text("r/summary.md"))
        .containsOnlyOnce("no checked answer")
        .contains("Kinds.pair:reader");
    assertThat(
            ended.out() + ended.err() + sandbox.text("r/summary.md") + sandbox.text("r/details.md"))
        .doesNotContainPattern(JsonGateTest.JARGON);
    assertThat(sandbox.text("r/raw.jsonl") + sandbox.text("r/meta.json"))
        .doesNotContain(sandbox.path("").toString(), ".cache");
  }

  @Test
  @Release
  void whatCannotBeSlicedRunsUnbrokenAndIsStillPaired() throws Exception {
    Ended ended =
        sandbox.run(
            "--jmh Kinds.java --workloads *.once,*.renewed,*.sized --param naplength=short"
                + " --variant same= --reps 1 --slice 20ms --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r")).hasSize(6);
    assertThat(runOf("Kinds.sized").cell().params()).containsEntry("napLength", "Short");
    assertThat(runOf("Kinds.sized").inMatch().slices()).isBetween(2, 50);
    assertThat(runOf("Kinds.renewed").inMatch().slices()).isNull();
    assertThat(sandbox.text("set-ups")).isEqualTo("3");
    assertThat(sandbox.text("r/compare.csv")).contains("Kinds.once").doesNotContain("cold");
  }

  @Test
  @Release
  void aCommitALibraryAndAJdkAreVariantsAndTheRunCanBeResumedAndProfiled() throws Exception {
    sandbox.commit("Kinds.java");
    sandbox.edit("Kinds.java", "NAP = 2", "NAP = 100");
    Ended ended =
        sandbox.run(
            SMOKE
                + " --workloads Kinds.flagged --git-ref before=HEAD --dep"
                + " lang=org.apache.commons:commons-lang3:3.17.0 --jdk",
            "old=" + OlderJdk.home());
    assertThat(ended.status()).as(ended.toString()).isZero();
    Map<String, Run> runs =
        sandbox.runs("r").stream().collect(Collectors.toMap(run -> run.cell().impl(), run -> run));
    assertThat(Figure.RATE.in(runs.get("jmh"))).isLessThan(10);
    assertThat(Figure.RATE.in(runs.get("jmh+before"))).isGreaterThan(10);
    assertThat(runs.get("jmh+lang").setup().libraries()).contains("commons-lang3-3.17.0.jar");
    assertThat(runs.get("jmh+old").reading().runtime()).startsWith("java 21");

    sandbox.shell(
        "sed -i '$d' r/raw.jsonl && sed -i 's/\"complete\" : true/\"complete\" : false/'"
            + " r/meta.json");
    assertThat(sandbox.run("--resume r").status()).isZero();
    assertThat(sandbox.runs("r")).hasSize(4);

    Ended profiled =
        sandbox.flamegraph("--jmh Kinds.java --workloads Kinds.flagged --event wall --out f");
    assertThat(profiled.status()).as(profiled.toString()).isZero();
    assertThat(sandbox.text("f/Kinds-flagged.html")).contains("flagged");
  }

  @Test
  void mistakesAreNamed() throws Exception {
    Files.createDirectory(sandbox.path("empty"));
    Map.of(
            "--jmh Missing.java", "no such file",
            "--jmh Cache", "needs --classpath",
            "--jmh *Bench --classpath empty", "regular expression",
            "--jmh Cache --classpath empty", "annotation processor has not run")
        .forEach(
            (flags, message) -> {
              Ended ended = Failable.call(() -> sandbox.run(flags));
              assertThat(ended.status()).as(flags).isEqualTo(2);
              assertThat(ended.err()).contains(message);
            });
  }
}
