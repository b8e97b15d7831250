package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

/** That a user's own build is what runs, and that their secrets stay theirs. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class OwnClassesTest {
  private static final String SMOKE = "--profile smoke --workloads counter --out r ";
  private static final String BUILDS = "--classpath old --classpath-variant new=new";
  private static final String MAIN = "public static void main(String[] args) {";
  private static final String SCRIPT = "workloads/counter/atomic.java";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws Exception {
    sandbox = new Sandbox(folder);
    sandbox.run("--new counter");
  }

  /** Two builds of a class that the harness's own library has too. */
  private void compileBothBuilds() throws Exception {
    for (String build : List.of("old", "new")) {
      Files.writeString(
          sandbox.path("Version.java"),
          "package org.HdrHistogram; public class Version { public static String build() { return"
              + " \""
              + build
              + "\"; } }");
      sandbox.shell("\"$JAVA_HOME/bin/javac\" -d " + build + " Version.java");
    }
  }

  @Test
  void aClassPathThatNoScriptUsesIsRefusedBeforeMeasuring() throws Exception {
    compileBothBuilds();
    Ended ended = sandbox.run(SMOKE + BUILDS);
    assertThat(ended.status()).as(ended.toString()).isEqualTo(2);
    assertThat(ended.err()).contains("no class is loaded from it by atomic in counter");
    assertThat(sandbox.path("r")).doesNotExist();
  }

  @Test
  @Release
  void theUsersClassesComeBeforeALibrarysAndTheClashIsNamed() throws Exception {
    compileBothBuilds();
    sandbox.edit(
        SCRIPT,
        MAIN,
        MAIN
            + "if (org.HdrHistogram.Version.build().equals(\"new\")) { throw new"
            + " IllegalStateException(); }");
    Ended ended = sandbox.run(SMOKE + BUILDS);
    assertThat(sandbox.runs("r"))
        .extracting(run -> run.cell().impl() + " " + run.status())
        .containsExactlyInAnyOrder("atomic ok", "atomic+new error", "locked ok");
    assertThat(ended.err())
        .contains("old and HdrHistogram-2.2.2.jar both have org.HdrHistogram.Version")
        .contains("left out locked+new: in counter, it loads no class from --classpath-variant");
  }

  @Test
  void whatFlagsAndExceptionsSayIsInNoSharedFile() throws Exception {
    sandbox.edit(
        SCRIPT,
        MAIN,
        MAIN
            + "if (Boolean.getBoolean(\"fail\")) { throw new IllegalStateException(\"login failed:"
            + " \" + System.getProperty(\"word\")); }");
    Ended ended =
        sandbox.run(
            SMOKE + "--export jmh,benchstat,comment --warmup 1 --fail-on-regression 900 --variant",
            "v=-Dword=hunter2 -Durl=jdbc:postgresql://me:hunter2@db/x -Dfail=true -Dpool=8");

    assertThat(ended.err()).contains("login failed: hunter2", "-Dword=hunter2");
    try (Stream<Path> files = Files.list(sandbox.path("r"))) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file))
            .as("%s", file)
            .doesNotContain("hunter2", sandbox.path("").toString());
      }
    }
    for (String name : List.of("resume.json", "private.log")) {
      Path file = sandbox.path(sandbox.privateFile("r", name));
      assertThat(file).content().contains("hunter2");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
    assertThat(ended.err()).contains(sandbox.privateFile("r", "private.log"));
    assertThat(sandbox.text("r/comment.md")).contains("java.lang.IllegalStateException");
    assertThat(sandbox.text("r/meta.json"))
        .contains("-Dword=(withheld) -Durl=(withheld) -Dfail=true -Dpool=8");
  }
}
