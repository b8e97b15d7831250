package tests.verify;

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

class VerifyCommandTest {
  @TempDir Path folder;

  @Test
  void everyImplementationThatShipsConforms() throws Exception {
    Ended ended = new Sandbox(folder).run("--verify");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.out())
        .containsPattern("channel +virtual +capacity=100 .* ok +exactly once, order, capacity")
        .containsPattern("select +jox +capacity=1 +ok")
        .containsPattern("mutex +virtual\\+lock .* ok +exclusion")
        .contains(" 0 failed");
    assumeTrue(!ended.err().contains("left out"), ended.err());
    assertThat(ended.out()).containsPattern("channel +go\\+batch .* ok").containsPattern("select +tokio .* ok");
  }

  @Test
  void eachKindOfFaultIsCaught() throws Exception {
    Sandbox sandbox =
        new Sandbox(folder).withCopyOf("workloads/channel/Definition.java", "workloads/mutex/Definition.java");
    for (String fault : List.of("drops", "duplicates", "reorders", "over-buffers", "sound")) {
      sandbox.addFaulty("channel", fault);
    }
    sandbox.addFaulty("mutex", "no-lock");
    Ended ended = sandbox.run("--verify");
    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.out())
        .containsPattern("drops .* FAILED +exactly once: 1 lost\n")
        .containsPattern("duplicates .* FAILED +exactly once: 1 duplicated\n")
        .containsPattern("reorders .* FAILED +order: 2000 came after 2001")
        .containsPattern("over-buffers .* FAILED +capacity: 101 buffered, expected 100\n")
        .containsPattern("no-lock .* FAILED +exclusion: \\d+ overlaps")
        .containsPattern("sound .* ok")
        .doesNotContainPattern("sound .* FAILED");
  }
}
