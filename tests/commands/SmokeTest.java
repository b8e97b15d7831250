package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lib.results.Cell;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.FastJdk;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Plans;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

@Execution(ExecutionMode.CONCURRENT)
@Slow
class SmokeTest {
  private static final List<String> CORE =
      List.of(
          "spsc",
          "spsc-cap1",
          "mpsc",
          "mpsc-cap1",
          "mpmc",
          "mpmc-cap1",
          "select",
          "select-cap1",
          "pingpong",
          "spawn",
          "cpu",
          "mutex",
          "idle");

  @TempDir Path folder;

  @Test
  void virtualThreadsAndGoAnswerOneCaseOfEachFamilyRightly() throws Exception {
    Map<String, String> firstCases = new TreeMap<>();
    Plans.BENCH.catalog().cases().stream()
        .filter(one -> !one.family().byNameOnly())
        .forEach(one -> firstCases.putIfAbsent(one.familyName(), one.name()));
    Sandbox sandbox = new Sandbox(folder);
    Ended ended =
        sandbox.run(
            "--profile smoke --out r --impls virt?al,g? --workloads "
                + String.join(",", firstCases.values()));

    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r"))
        .filteredOn(run -> run.status() == Status.OK)
        .allMatch(run -> run.reading().checksum().equals(run.expectedChecksum()))
        .extracting(run -> run.cell().workload())
        .contains("spsc", "fib", "socket");
  }

  @Test
  @Release
  void everyImplementationAnswersEveryCaseRightly() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended = sandbox.byLauncher().run("--profile smoke --out smoke");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.out()).contains("smoke/report.html");
    List<Run> runs = sandbox.runs("smoke");
    assertThat(runs)
        .extracting(Run::cell)
        .containsExactlyInAnyOrderElementsOf(sandbox.meta("smoke").plan().cells());
    List<Run> samples = runs.stream().filter(run -> run.status() == Status.OK).toList();
    assertThat(samples).allMatch(run -> run.reading().checksum().equals(run.expectedChecksum()));
    assertThat(samples).allMatch(run -> run.reading().cpuUserS() != null);
    assertThat(casesOf("virtual-tuned", samples)).containsAll(CORE);
    assertThat(runs)
        .noneMatch(run -> run.status() == Status.SKIPPED && run.reason().startsWith("needs"));

    for (String file :
        List.of("raw.jsonl", "meta.json", "summary.csv", "summary.md", "report.html")) {
      assertThat(sandbox.text("smoke/" + file))
          .as(file)
          .doesNotContain(folder.toString(), Sandbox.ROOT + "/", FastJdk.home().toString());
    }
    Needs.everyPeer();
    assertThat(ended.err()).doesNotContain("left out");
    for (String peer :
        List.of("go", "tokio", "tokio-tuned", "tokio-tuned-tokio-channels", "crossbeam")) {
      assertThat(casesOf(peer, samples)).as(peer).containsAll(CORE);
    }
    assertThat(sandbox.meta("smoke").versions()).containsKeys("java", "go", "rustc", "tokio");
  }

  @Test
  @Release
  void theCoreFamiliesAreRightOnOneThreadToo() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    String cases = "spsc,mpmc-cap1,select-cap1,pingpong,spawn,cpu,mutex,idle";
    Ended ended = sandbox.run("--profile smoke --out one --threads 1 --workloads " + cases);
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("one"))
        .filteredOn(run -> run.cell().impl().equals("virtual"))
        .hasSize(7)
        .allMatch(run -> run.status() == Status.OK && run.reading().gc().equals("G1"))
        .allMatch(
            run ->
                run.setup().jvmFlags().contains("-Xmx256m")
                    || run.setup().jvmFlags().contains("-Xmx1g"));
  }

  private static List<String> casesOf(String impl, List<Run> runs) {
    return runs.stream()
        .map(Run::cell)
        .filter(c -> c.impl().equals(impl))
        .map(Cell::workload)
        .toList();
  }
}
