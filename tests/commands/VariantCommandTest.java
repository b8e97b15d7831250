package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import lib.results.Run;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.Invocation.Ended;
import tests.support.OlderJdk;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

@Execution(ExecutionMode.CONCURRENT)
@Slow
class VariantCommandTest {
  private static final String VIRTUAL = "workloads/channel/virtual.java";
  private static final String SPSC = "--profile smoke --workloads spsc --size 100 --out r --impls ";
  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder).withCopyOf("workloads/channel/Definition.java", VIRTUAL);
  }

  private Map<String, Run> runs() throws IOException {
    return sandbox.runs("r").stream()
        .collect(Collectors.toMap(run -> run.cell().impl(), run -> run));
  }

  @Test
  void aChildReportsTheFlagsAndLibraryThatItGot() throws Exception {
    sandbox.copy("workloads/channel/jctools.java", "workloads/channel/jctools.java");
    Ended ended =
        sandbox.run(
            SPSC + "jctools --dep old=org.jctools:jctools-core:3.3.0 --variant",
            "z=-XX:+UseZGC -Xmx256m -Dlog=" + sandbox.path("log"),
            "--variant",
            "lost=-XX:+IgnoreUnrecognizedVMOptions -XX:+NoSuchFlag");

    Map<String, Run> runs = runs();
    assertThat(runs.get("jctools+old").setup().libraries()).contains("jctools-core-3.3.0.jar");
    assertThat(runs.get("jctools+z").reading().gc()).isEqualTo("ZGC");
    assertThat(runs.get("jctools+z").reading().heapMaxKb()).isEqualTo(256 << 10);
    assertThat(runs.get("jctools+lost").reason()).startsWith("-XX:+NoSuchFlag was not in force");
    assertThat(ended.status()).isEqualTo(1);
    for (String file : List.of("raw.jsonl", "meta.json", "summary.md", "report.html")) {
      assertThat(sandbox.text("r/" + file))
          .as(file)
          .contains("-Dlog=")
          .doesNotContain(sandbox.path("").toString());
    }
  }

  @ParameterizedTest
  @CsvSource({"-XX:+UseZCG, Unrecognized VM option 'UseZCG'", "-XX:+ZGenerational, ZGenerational"})
  @Release
  void aFlagThatTheJvmRejectsFailsBeforeMeasuring(String flag, String message) throws Exception {
    Ended ended = sandbox.run(SPSC + "virtual --variant z=" + flag);
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).contains("error: --variant z", message);
    assertThat(sandbox.path("r")).doesNotExist();
  }

  @Test
  @Release
  void anotherJdkRunsWhatItCanAndSkipsTheRest() throws Exception {
    String source = sandbox.text(VIRTUAL);
    Files.writeString(sandbox.path("workloads/channel/syntax.java"), "//JAVA 25+\n" + source);
    Files.writeString(
        sandbox.path("workloads/channel/api.java"),
        source.replace("Harness.run(", "IO.print(1); Harness.run("));
    Ended ended = sandbox.run(SPSC + "* --jdk", "21=" + OlderJdk.home());

    assertThat(ended.status()).as(ended.toString()).isZero();
    Map<String, Run> runs = runs();
    assertThat(runs.get("virtual+21").reading().runtime()).startsWith("java 21");
    assertThat(runs.get("syntax+21").reason())
        .contains("cannot run on JDK 21", "UnsupportedClassVersionError");
    assertThat(runs.get("api+21").reason())
        .contains("cannot run on JDK 21", "NoClassDefFoundError");
    assertThat(ended.err()).contains("java/lang/IO");
    assertThat(sandbox.text("r/meta.json") + sandbox.text("r/raw.jsonl"))
        .doesNotContain(OlderJdk.home());
  }

  @Test
  void aSlowWorkingTreeFailsTheGateAgainstItsCommitAndIsLeftAlone() throws Exception {
    sandbox.commit("workloads", "lib");
    sandbox.edit(VIRTUAL, "senders.join();", "senders.join(); Thread.sleep(500);");
    String now = sandbox.text(VIRTUAL);

    Ended ended =
        sandbox.run(SPSC + "virtual --warmup 1 --git-ref before=HEAD --fail-on-regression" + " 50");

    assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
    assertThat(ended.err()).contains("raised --reps from 1 to 6");
    assertThat(ended.out())
        .contains("Gate failed", "as of commit " + sandbox.shell("git rev-parse HEAD").strip());
    assertThat(sandbox.text(VIRTUAL)).isEqualTo(now);
    assertThat(sandbox.shell("git status --porcelain --untracked-files=no"))
        .isEqualTo(" M " + VIRTUAL + "\n");

    Path report = Sandbox.ROOT.resolve("report.java");
    Ended again = sandbox.jbang(report, List.of("r", "--fail-on-regression", "5")).await();
    assertThat(again.status()).isEqualTo(3);
    Ended itself =
        sandbox.jbang(report, List.of("r", "--baseline", "r", "--fail-on-regression", "5")).await();
    assertThat(itself.status()).isZero();
    assertThat(itself.out()).contains("Gate ", "this very result set");
  }
}
