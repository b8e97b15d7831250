package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static tests.support.FakeSystem.CPU;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.io.OutputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import lib.cli.Cli;
import lib.family.Expected;
import lib.family.Probe;
import lib.harness.SplitMix;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Conditions;
import lib.results.Meta;
import lib.results.Run;
import lib.results.Status;
import lib.results.Tier;
import lib.runner.Bench;
import lib.runner.Listings;
import lib.runner.Progress;
import lib.runner.Rounds;
import lib.runner.build.Builds;
import lib.runner.build.Built;
import lib.runner.build.Toolchains;
import lib.runner.catalog.Program;
import lib.runner.host.Cpus;
import lib.runner.host.Doctor;
import lib.runner.host.Finding;
import lib.runner.host.Host;
import lib.runner.host.Limits;
import lib.runner.host.LoadMeter;
import lib.runner.host.SystemFiles;
import lib.runner.host.Tool;
import lib.runner.launch.Commands;
import lib.runner.launch.Launcher;
import lib.runner.launch.Redactor;
import lib.runner.launch.Reply;
import lib.runner.launch.Sampler;
import lib.runner.launch.Series;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Trial;
import lib.runner.verify.Conformance;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.FakeSystem;
import tests.support.Invocation;
import tests.support.Invocation.Ended;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Waiting;

class SmokeTest {
  private static final List<String> CORE =
      List.of("spsc", "spsc-cap1", "mpsc", "mpsc-cap1", "mpmc", "mpmc-cap1", "select", "select-cap1", "pingpong", "spawn", "cpu", "mutex", "idle");

  @TempDir Path folder;

  @Test
  void everyImplementationAnswersEveryCaseRightly() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended = sandbox.run("--out smoke");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.out()).contains("--profile quick", "smoke/report.html");
    List<Run> runs = sandbox.runs("smoke");
    assertThat(runs).extracting(Run::cell).containsExactlyInAnyOrderElementsOf(sandbox.meta("smoke").plan().cells());
    List<Run> samples = runs.stream().filter(run -> run.status() == Status.OK).toList();
    assertThat(samples).allMatch(run -> run.reading().checksum().equals(run.expectedChecksum()));
    assertThat(samples).allMatch(run -> run.reading().cpuUserS() != null);
    assertThat(casesOf("virtual-tuned", samples)).containsAll(CORE);

    for (String file : List.of("raw.jsonl", "meta.json", "summary.csv", "summary.md", "report.html")) {
      assertThat(sandbox.text("smoke/" + file))
          .as(file)
          .doesNotContain(folder.toString(), Sandbox.ROOT + "/", System.getProperty("java.home"));
    }
    assumeTrue(!ended.err().contains("left out"), ended.err());
    for (String peer : List.of("go", "tokio", "tokio-tuned", "tokio-tuned-tokio-channels", "crossbeam")) {
      assertThat(casesOf(peer, samples)).as(peer).containsAll(CORE);
    }
    assertThat(sandbox.meta("smoke").versions()).containsKeys("java", "go", "rustc", "tokio");
  }

  @Test
  void theCoreCasesAreRightOnOneThreadToo() throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Ended ended = sandbox.run("--out one --threads 1 --workloads " + String.join(",", CORE));
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("one"))
        .filteredOn(run -> run.cell().impl().equals("virtual"))
        .hasSize(11)
        .allMatch(run -> run.status() == Status.OK && run.reading().gc().equals("G1"));
  }

  private static List<String> casesOf(String impl, List<Run> runs) {
    return runs.stream().map(Run::cell).filter(c -> c.impl().equals(impl)).map(Cell::workload).toList();
  }
}
