package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.FakeSystem;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Plans;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

@Execution(ExecutionMode.CONCURRENT)
@Slow
class RunCommandTest {
  private static final String STUB =
      "--profile smoke --workloads spsc --size 1000 --out r --impls ";

  @TempDir Path folder;
  private Sandbox sandbox;

  @BeforeEach
  void create() {
    sandbox = new Sandbox(folder);
  }

  @Test
  void oneWrongAnswerVoidsItsCellInEveryReport() throws Exception {
    Ended ended = sandbox.run(STUB + "wrong-once --reps 3 --external", sandbox.stub("wrong-once"));
    assertThat(ended.status()).isEqualTo(1);
    assertThat(sandbox.runs("r"))
        .extracting(Run::status)
        .containsExactly(Status.OK, Status.INVALID, Status.OK);
    for (String report :
        List.of(
            ended.out() + ended.err(),
            sandbox.text("r/summary.csv"),
            sandbox.text("r/report.html"))) {
      assertThat(report).contains("invalid", "checksum was 0, expected 499500");
    }
    assertThat(sandbox.text("r/summary.csv")).doesNotContain("500000000", "5.0E8");
  }

  @Test
  void aRivalGivesRatiosInTheCsv() throws Exception {
    Ended ended = sandbox.run(STUB + "virtual,platform --threads 1 --against platform");
    assertThat(ended.status()).as(ended.toString()).isZero();

    assertThat(sandbox.text("r/compare.csv")).contains("spsc,1000,1,virtual,platform,");
  }

  @ParameterizedTest
  @CsvSource({
    "--reps 0, --reps needs",
    "--profile fast, needs smoke, quick, full or all",
    "--thread 1, did you mean --threads",
    "--list --verify, choose one of",
    "--workloads spsc --impls virtual --against og, is none of the implementations here: virtual",
    "--resume r --reps 3, takes no other",
    "--resume nowhere, holds no run",
    "--out taken, already holds a run",
    "--out taken/raw.jsonl/deeper, is no writable folder"
  })
  void badUsageIsOneLineAndStatusTwo(String flags, String message) throws Exception {
    Files.writeString(Files.createDirectory(sandbox.path("taken")).resolve("raw.jsonl"), "kept");
    Ended ended = sandbox.run(flags);
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).startsWith("error: ").contains(message).hasLineCount(1);
    assertThat(ended.out()).isEmpty();
    assertThat(sandbox.path("results")).doesNotExist();
    assertThat(sandbox.text("taken/raw.jsonl")).isEqualTo("kept");
  }

  @Test
  void aChildIsPinnedAndLosesTuningVariables() throws Exception {
    Needs.pinning();
    int cpu = Plans.BENCH.host().cpus().ids().getLast();
    sandbox.with("GOGC", "off").with("JAVA_TOOL_OPTIONS", "-XX:+UseSerialGC -verbose:gc");
    sandbox.byLauncher().through("taskset", "-c", "" + cpu);
    Ended ended = sandbox.run(STUB + "virtual --external", sandbox.stub("show-environment"));
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r")).hasSize(2).allMatch(run -> run.cpus().equals(List.of(cpu)));
    assertThat(sandbox.runs("r")).extracting(run -> run.reading().gc()).contains("G1");
    assertThat(sandbox.text("environment"))
        .contains("PATH=")
        .doesNotContain("GOGC", "JAVA_TOOL_OPTIONS");
    assertThat(sandbox.meta("r").notes())
        .anyMatch(note -> note.contains("GOGC, JAVA_TOOL_OPTIONS"));
  }

  @Test
  @Release
  void withoutProcessFilesItRunsUnpinnedAndSaysSo() throws Exception {
    sandbox.with("HANDOFF_SYSTEM_ROOT", Files.createDirectory(sandbox.path("empty")).toString());
    assertThat(sandbox.run(STUB + "virtual --threads 1").status()).isZero();
    Run run = sandbox.runs("r").getFirst();
    assertThat(run.status()).isEqualTo(Status.OK);
    assertThat(run.cpus()).isNull();
    assertThat(sandbox.meta("r").machine().pinned()).isFalse();
    assertThat(sandbox.meta("r").machine().pinned()).isFalse();
  }

  @Test
  void theDoctorsWarningsReachTheReports() throws Exception {
    FakeSystem system = new FakeSystem(sandbox.path("system"));
    system.allowing("" + Plans.BENCH.host().cpus().ids().getFirst()).withGibAvailable(8);
    system.with("sys/class/power_supply/BAT0/status", "Discharging");
    sandbox.with("HANDOFF_SYSTEM_ROOT", system.root().toString());
    assertThat(sandbox.run("--doctor").out())
        .containsPattern("battery +warning .*plug it in")
        .contains("toolchain go");
    sandbox.run(STUB + "honest --external", sandbox.stub("honest"));
    for (String file : List.of("meta.json", "report.html")) {
      assertThat(sandbox.text("r/" + file)).as(file).contains("runs on its battery");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-Duser.language=tr -Duser.country=TR", "-Duser.language=ar -Duser.country=EG"})
  @Release
  void theLocaleAndAnOddPathChangeNothing(String locale) throws Exception {
    Sandbox odd = new Sandbox(Files.createDirectory(folder.resolve("mes résultats")));
    odd.withCopyOf("workloads/channel/Definition.java", "workloads/channel/virtual.java");
    odd.byLauncher().with("JAVA_TOOL_OPTIONS", locale).with("LC_ALL", "C");
    odd.with("XDG_CACHE_HOME", Plans.BENCH.home().cache().getParent().toString());
    Ended ended =
        odd.run(
            "--profile SMOKE --workloads SPSC --impls VIRTUAL --size 1K --external",
            odd.stub("honest"),
            "--out",
            "été 1");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(odd.runs("été 1")).hasSize(2).allMatch(run -> run.status() == Status.OK);
    assertThat(odd.text("été 1/raw.jsonl")).contains("\"wall_ns\":2000.0").matches("\\p{ASCII}+");
    assertThat(odd.text("été 1/summary.csv"))
        .containsPattern("spsc,1000,\\d+,honest,ok,1,1,500000000")
        .matches("\\p{ASCII}+");
    assertThat(odd.text("été 1/summary.md")).doesNotContainPattern("[٠-٩ıİ]");
  }
}
