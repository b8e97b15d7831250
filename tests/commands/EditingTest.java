package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;
import tests.support.Slow;

/** What a user does to a checkout: copies, adds, breaks. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class EditingTest {
  private static final String VIRTUAL = "workloads/channel/virtual.java";

  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder).withCopyOf("workloads/channel/Definition.java", VIRTUAL);
  }

  @Test
  void aCopiedScriptIsAnImplementationAndANewFolderIsAFamily() throws Exception {
    sandbox.copy(VIRTUAL, "workloads/channel/mine.java");
    sandbox.copy("workloads/cpu/Definition.java", "workloads/crunch/Definition.java");
    sandbox.copy("workloads/cpu/sequential.java", "workloads/crunch/loop.java");
    sandbox.edit("workloads/crunch/Definition.java", "\"cpu\"", "\"numbers\"");
    Ended ended = sandbox.run("--profile smoke --workloads spsc,crunch --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r"))
        .extracting(run -> run.cell().workload() + " " + run.cell().impl() + " " + run.status())
        .containsExactlyInAnyOrder("spsc mine ok", "spsc virtual ok", "numbers loop ok");
  }

  @Test
  void aScriptBuildsWhileAnotherJbangIsWritingItsListOfDependencies() throws Exception {
    String list = "dependency_cache.json";
    String halfWritten = "{\"org.example:other:1\": [{\"gav\": \"org.exa";
    Files.writeString(sandbox.path(list), halfWritten);
    // Only JBang builds a script with this line, and no earlier build has its value.
    sandbox.edit(VIRTUAL, "//SOURCES", "//MANIFEST Build=" + UUID.randomUUID() + "\n//SOURCES");
    Ended ended =
        sandbox
            .with("JBANG_CACHE_DIR", sandbox.path("").toString())
            .run("--profile smoke --workloads spsc --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.text(list)).isEqualTo(halfWritten);
  }

  @Test
  void aCompileErrorNamesTheEditedFileAndNoOldBuildRuns() throws Exception {
    assertThat(sandbox.run("--profile smoke --workloads spsc --out before").status()).isZero();
    sandbox.edit(VIRTUAL, "count++;", "cuont++;");
    Ended broken = sandbox.run("--profile smoke --workloads spsc --out after");
    assertThat(broken.status()).isEqualTo(1);
    assertThat(broken.err())
        .containsPattern(VIRTUAL + ":\\d+: error: cannot find symbol")
        .doesNotContain("\tat ");
    assertThat(sandbox.path("after")).doesNotExist();

    Ended unbuilt = sandbox.run("--profile smoke --workloads spsc --out after --no-build");
    assertThat(unbuilt.status()).isEqualTo(2);
    assertThat(unbuilt.err()).contains(VIRTUAL + " is not built as it is now");
  }

  @Test
  @Release
  void anEditOfAnIncludedFileIsBuiltToo() throws Exception {
    sandbox.copy("workloads/channel/platform.java", "workloads/channel/platform.java");
    assertThat(
            sandbox.run("--profile smoke --workloads spsc --impls platform --out before").status())
        .isZero();
    sandbox.edit(VIRTUAL, "count++;", "count += 2;");
    assertThat(
            sandbox.run("--profile smoke --workloads spsc --impls platform --out after").status())
        .isEqualTo(1);
    assertThat(sandbox.runs("after").getFirst().reason())
        .isEqualTo("ops was 20002, expected 10001");
  }

  @Test
  void aBrokenDefinitionGetsTheCompilersMessage() throws Exception {
    sandbox.edit("workloads/channel/Definition.java", "implements Family", "implements Famly");
    Ended ended = sandbox.run("--list");
    assertThat(ended.status()).isEqualTo(1);
    assertThat(ended.err()).containsPattern("channel/Definition.java:\\d+: error");
  }

  @Test
  @Release
  void aScriptThatFailsSaysWhyAndTheRestGoesOn() throws Exception {
    for (String fault : List.of("throws", "drifts", "exhausts-memory", "exhausts-threads")) {
      sandbox.addFaulty("channel", fault);
    }
    assertThat(sandbox.run("--profile smoke --workloads spsc --warmup 1 --out r").status())
        .isEqualTo(1);
    Map<String, String> outcomes =
        sandbox.runs("r").stream()
            .collect(
                Collectors.toMap(
                    run -> run.cell().impl(), run -> run.status() + ": " + run.reason()));
    assertThat(outcomes.get("virtual")).startsWith("ok");
    assertThat(outcomes.get("throws")).startsWith("error").contains("IllegalStateException");
    assertThat(outcomes.get("drifts")).startsWith("invalid: passes disagree");
    assertThat(outcomes.get("exhausts-memory")).startsWith("error");
    assertThat(outcomes.get("exhausts-threads")).startsWith("error");
    assertThat(sandbox.text(sandbox.privateFile("r", "private.log")))
        .containsPattern(" throws .*the sender broke.*throws.java")
        .containsPattern(" exhausts-memory .*Java heap space")
        .containsPattern(" exhausts-threads .*native thread");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "//PREVIEW",
        "//RUNTIME_OPTIONS --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED"
      })
  @Release
  void aScriptOnAnUnstableApiThatDoesNotBuildIsLeftOutUnlessNamedOrGated(String header)
      throws Exception {
    Files.writeString(
        sandbox.path("workloads/channel/unstable.java"),
        header + "\n" + sandbox.text(VIRTUAL).replace("Harness.run(", "Harness.gone("));
    String flags = "--profile smoke --workloads spsc ";
    Ended rest = sandbox.run(flags + "--variant same= --out r");
    assertThat(rest.status()).as(rest.toString()).isZero();
    assertThat(sandbox.meta("r").notes()).anyMatch(note -> note.startsWith("left out unstable"));
    assertThat(sandbox.runs("r"))
        .extracting(run -> run.cell().impl())
        .containsOnly("virtual", "virtual+same");
    for (String more : List.of("--impls virtual,unstable", "--variant same= --fail-on-unclear")) {
      Ended ended = sandbox.run(flags + more);
      assertThat(ended.status()).isOne();
      assertThat(ended.err()).contains("unstable does not build");
    }
  }

  @Test
  @Release
  void aMissingToolchainIsOneLineUnlessAskedForByName() throws Exception {
    sandbox.copy("peers/go", "peers/go");
    sandbox.edit("peers/go/toolchain", "go env", "no-such-go env");
    Ended rest = sandbox.run("--profile smoke --workloads spsc --out r");
    assertThat(rest.status()).isZero();
    assertThat(rest.err().lines().filter(line -> line.contains("left out go, go+batch, go-tuned")))
        .hasSize(1);
    assertThat(sandbox.meta("r").notes()).anyMatch(note -> note.contains("left out go"));

    Ended named = sandbox.run("--profile smoke --workloads spsc --impls go,virtual");
    assertThat(named.status()).isEqualTo(2);
    assertThat(named.err())
        .contains("go cannot be built")
        .containsIgnoringCase("install")
        .hasLineCount(1);
  }

  @Test
  @Release
  void aScriptRunsAloneAndSkipsAParameterThatItIgnores() throws Exception {
    Path script = Sandbox.ROOT.resolve(VIRTUAL);
    List<String> brief =
        List.of("--size", "1k", "--warmup-ms", "50", "--warmup-max-ms", "50", "--measure-ms", "20");
    assertThat(sandbox.jbang(script, brief).await().out())
        .contains("settled: ", "operations a second", "1000 operations, checksum 499500");
    assertThat(sandbox.jbang(script, List.of("--param", "capasity=1")).await().out())
        .isEqualTo("skipped: has no parameter 'capasity'\n");
  }
}
