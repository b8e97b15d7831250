package tests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.runner.catalog.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Release;
import tests.support.Sandbox;

/** A peer in the user's own folder, which is examples/pool. */
@Execution(ExecutionMode.CONCURRENT)
@Release
class OwnPeerTest {
  private Sandbox project;

  @BeforeEach
  void copyTheExample(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.copy("examples/pool/peers", "peers");
  }

  @Test
  void itsCoroutinePoolTakesTurnsWithAShippedScript() throws Exception {
    Needs.cpp();
    Files.writeString(
        Files.createDirectory(project.path("peers/of-another-kind")).resolve("fib.txt"), "");
    Ended ended =
        project.run(
            "--slice 20ms --reps 1 --workloads fib --size 18 --impls coro,forkjoin --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(project.runs("r"))
        .filteredOn(run -> run.cell().impl().equals("coro"))
        .singleElement()
        .satisfies(run -> assertThat(run.reading().checksum()).isEqualTo(2584))
        .satisfies(run -> assertThat(run.inMatch().slices()).isGreaterThan(1));
    assertThat(project.text("r/summary.md")).contains("coro is C++, library");
  }

  @Test
  void itsBuildDependsOnOurHarnessToo() {
    Path peers = Sandbox.ROOT.resolve("peers");
    var own = new Program.Peer(peers.resolve("go"), "cpp", "mine", List.of(), List.of(), false);
    assertThat(own.sourceFolders()).containsExactly(peers.resolve("go"), peers.resolve("cpp"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "tier": "library",  | ''                 | each program needs a name, a tier and a folder
          "library"           | "fast"             | is no list of programs
          }]                  | }                  | is no list of programs
          "name": "coro"      | "name": "tbb"      | the name 'tbb' is already taken
          "folder": "."       | "folder": "src"    | there is no folder src
          "language": "cpp"   | "language": "../x" | a language is a name such as cpp
          """)
  void aWrongManifestIsNamedWithItsFault(String right, String wrong, String message)
      throws Exception {
    project.edit("peers/coro/peers.json", right, wrong);
    Ended ended = project.run("--list");
    assertThat(ended.status()).isEqualTo(2);
    assertThat(ended.err()).contains("peers.json", message);
  }
}
