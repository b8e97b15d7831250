package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.runner.host.Tool;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Invocation;
import tests.support.Invocation.Ended;
import tests.support.Sandbox;

/** {@code ./jbang}, on a PATH that has only what a test puts there. */
class LauncherTest {
  @TempDir Path folder;

  @BeforeEach
  void offerBasicTools() throws IOException {
    for (String tool :
        List.of("bash", "dirname", "realpath", "mkdir", "mktemp", "sed", "sha256sum", "shasum")) {
      Optional<Path> real = Tool.find(tool, folder);
      if (real.isPresent()) {
        offer(tool, "exec '" + real.get() + "' \"$@\"");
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
        Map.of(
            "PATH",
            Sandbox.ROOT + ":" + folder,
            "XDG_CACHE_HOME",
            folder.toString(),
            "JAVA_HOME",
            System.getProperty("java.home"));
    return Invocation.start(command, folder, variables).await();
  }

  @Test
  void anInstalledJbangIsUsed() throws Exception {
    offer("jbang", "printf '%s|' \"$JAVA_HOME\" \"$@\"");
    assertThat(launch("a b", "c").out()).isEqualTo(System.getProperty("java.home") + "|a b|c|");
  }

  @Test
  void anOldJbangIsPassedOver() throws Exception {
    offer("jbang", "echo 0.101.0");
    Ended ended = launch("run.java");
    assertThat(ended.err()).contains("is older than JBang", "JBang is missing or too old");
    assertThat(ended.out()).isEmpty();
  }

  @Test
  void aCloneWithAutocrlfHasScriptsThatStart() throws Exception {
    String clone =
        """
        git init -q origin && cp "$0/jbang" "$0/.gitattributes" origin && git -C origin add .
        git -C origin -c user.name=test -c user.email=test@example.com commit -qm test
        git clone -q --config core.autocrlf=true origin clone
        """;
    Tool.run(folder, List.of("bash", "-ec", clone, Sandbox.ROOT.toString()));
    assertThat(folder.resolve("clone/jbang")).hasSameBinaryContentAs(Sandbox.ROOT.resolve("jbang"));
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
