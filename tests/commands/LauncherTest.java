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

/** {@code ./jbang}, on a PATH that has only what a test puts there. */
class LauncherTest {
  @TempDir Path folder;

  @BeforeEach
  void offerBasicTools() throws IOException {
    for (String tool : List.of("bash", "dirname", "realpath", "mkdir", "mktemp", "sha256sum", "shasum")) {
      Optional<Path> real = Tool.find(tool, folder);
      if (real.isPresent()) {
        Files.createSymbolicLink(folder.resolve(tool), real.get().toAbsolutePath());
      }
    }
  }

  private void offer(String name, String body) throws IOException {
    Path script = Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
  }

  private Ended launch(String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.addFirst(Sandbox.ROOT.resolve("jbang").toString());
    Map<String, String> variables =
        Map.of("PATH", Sandbox.ROOT + ":" + folder, "XDG_CACHE_HOME", folder.toString(), "JAVA_HOME", System.getProperty("java.home"));
    return Invocation.start(command, folder, variables).await();
  }

  @Test
  void anInstalledJbangIsUsed() throws Exception {
    offer("jbang", "printf '%s|' \"$JAVA_HOME\" \"$@\"");
    assertThat(launch("a b", "c").out()).isEqualTo(System.getProperty("java.home") + "|a b|c|");
  }

  @Test
  void withoutJbangOrMavenItSaysWhatToInstall() throws Exception {
    Ended ended = launch("run.java");
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).contains("JBang is missing", "Maven").hasLineCount(1);
  }

  @Test
  void aJarWithAnotherChecksumIsNotRun() throws Exception {
    offer("mvn", "echo tampered > jbang-cli-0.132.1-all.jar");
    Ended ended = launch("run.java");
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).contains("does not have the pinned SHA-256");
    assertThat(folder.resolve("handoff/jbang-0.132.1/jbang.jar")).doesNotExist();
  }
}
