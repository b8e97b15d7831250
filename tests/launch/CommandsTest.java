package tests.launch;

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

class CommandsTest {
  @TempDir Path root;

  private List<String> command(String flags, String... ownOptions) {
    Host host = new FakeSystem(root).allowing("3,5").withGibAvailable(64).host();
    Built built = new Built(List.of(ownOptions), List.of("-cp", "a.jar", "main"), Map.of(), null);
    return Commands.of(Plans.on(host, flags).trials().getFirst(), built, true, Path.of("r.json"));
  }

  @Test
  void aScriptRunsPinnedOnAFixedHeapAndIsToldEverything() {
    assertThat(String.join(" ", command("--profile quick --workloads mpsc --impls virtual")))
        .startsWith("taskset -c 3,5 ")
        .contains("-XX:+UseG1GC -Xms1g -Xmx1g -XX:+AlwaysPreTouch -XX:+UseTransparentHugePages")
        .endsWith(
            "main --family channel --size 1000000 --threads 2 --param capacity=1024"
                + " --param receivers=1 --param senders=4 --warmup 1 --warmup-ms 1500"
                + " --warmup-max-ms 3000 --measure-ms 1000 --result r.json");
  }

  @Test
  void aFootprintCaseStartsSmall() {
    assertThat(command("--workloads idle --impls virtual"))
        .contains("-Xms16m")
        .doesNotContain("-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages");
  }

  @Test
  void aLargeCaseGetsALargerHeap() {
    assertThat(command("--workloads spawn --impls virtual --size 10M")).contains("-Xms10g", "-Xmx10g");
  }

  @Test
  void aScriptsOwnCollectorAndHeapReplaceTheDefaults() {
    assertThat(command("--workloads spsc --impls virtual", "-XX:+UseZGC", "-Xmx256m"))
        .contains("-XX:+UseZGC", "-Xmx256m")
        .doesNotContain("-XX:+UseG1GC", "-Xms1g", "-Xmx1g");
  }

  @Test
  void aTunedScriptsOptionsComeOnlyWithTheTweakFlags() {
    String own = "-Djdk.trackAllThreads=false";
    assertThat(command("--workloads spsc --impls virtual+flags", own)).contains(own);
    assertThat(command("--workloads spsc --impls virtual+batch", own)).doesNotContain(own);
  }
}
