package tests.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.runner.build.Builds;
import lib.runner.build.Toolchains;
import lib.runner.build.store.Home;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.Invocation;
import tests.support.Invocation.Ended;
import tests.support.Needs;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Slow;
import tests.support.Waiting;

/** A peer is optional: one that is too old or does not build stops nothing else. */
@Execution(ExecutionMode.CONCURRENT)
@Slow
class ToolchainsTest {
  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder).withCopyOf("workloads/channel/Definition.java");
  }

  private void script(String file, String body) throws IOException {
    Files.createDirectories(sandbox.path(file).getParent());
    Files.writeString(sandbox.path(file), "#!/bin/bash\n" + body + "\n");
    assertThat(sandbox.path(file).toFile().setExecutable(true)).isTrue();
  }

  /** A language whose build step is this, with the executable's path in $3. */
  private void peer(String name, String fields, String build) throws IOException {
    script("peers/" + name + "/toolchain", "[[ $1 == versions ]] && exit\n" + build);
    Files.writeString(sandbox.path("peers/" + name + "/channel.txt"), sandbox.path("").toString());
    Files.writeString(
        sandbox.path("peers/" + name + "/peers.json"),
        "[{\"name\": \"%s\", \"tier\": \"stock\", \"folder\": \".\"%s}]".formatted(name, fields));
  }

  private String honestBuild() {
    return "printf '#!/bin/bash\\necho \"$@\" >>told; exec %s honest . \"$@\"' >\"$3\"; chmod +x \"$3\""
        .formatted(Sandbox.ROOT.resolve("tests/stubs/stub.sh"));
  }

  @ParameterizedTest
  @CsvSource({
    "rust, tokio, rustc cargo, rustc 1.75.0 (82e1608df 2023-12-21), Rust 1.85 or newer",
    "rust, tokio, cargo, cargo 1.9.0, Rust 1.85 or newer",
    "go, go, go, go1.18.10, Go 1.19 or newer",
    "cpp, cpp-threads, c++, '#define __cplusplus 201709L', g++ 11",
    "cpp, hpx, c++, '#define __cpp_lib_semaphore 1', HPX 1.9 or newer",
    "cpp, cobalt, c++, '#define __cpp_lib_semaphore 1', Boost 1.84 or newer",
    "cpp, cobalt, c++, '#define __cpp_lib_semaphore 1\n#define BOOST_VERSION 109000\n"
        + "#define __GNUC__ 12', g++ 13 or newer"
  })
  void aToolThatIsTooOldIsNoToolchain(
      String language, String name, String tools, String answer, String remedy) throws Exception {
    for (String tool : tools.split(" ", -1)) {
      script("bin/" + tool, "echo '" + answer + "'");
    }
    Path toolchain = Sandbox.ROOT.resolve("peers/" + language + "/toolchain");
    String ask =
        "HPX_ROOT= BOOST_ROOT= CXX=c++ PATH=$PWD/bin:$PATH bash '%s' versions %s 2>&1 || echo $?";
    assertThat(sandbox.shell(ask.formatted(toolchain, name))).contains(remedy).endsWith("127\n");
  }

  @Test
  void goIsBuiltOnTheDefaultsOfItsOwnRelease() throws Exception {
    Needs.go();
    String build = "bash '%s' build go \"$PWD/go\" && go version -m go";
    assertThat(sandbox.shell(build.formatted(Sandbox.ROOT.resolve("peers/go/toolchain"))))
        .contains("CGO_ENABLED")
        .doesNotContain("DefaultGODEBUG");
  }

  @Test
  void aPeerThatDoesNotBuildIsLeftOutUnlessItIsNamed() throws Exception {
    peer("broken", "", "echo 'no such crate' >&2; exit 1");
    peer("sound", "", honestBuild());
    Ended rest = sandbox.run("--profile smoke --workloads spsc --out r");
    assertThat(rest.status()).as(rest.toString()).isZero();
    assertThat(sandbox.runs("r")).extracting(run -> run.cell().impl()).containsExactly("sound");
    assertThat(sandbox.text("r/summary.md")).contains("left out broken: the build failed");

    Ended named = sandbox.run("--profile smoke --workloads spsc --impls sound,broken");
    assertThat(named.status()).isOne();
    assertThat(named.err()).contains("no such crate");
  }

  @Test
  void aPeerWithAJitCompilerCanAskForAJvmsWarmup() throws Exception {
    peer("jitted", ", \"jit\": true", honestBuild());
    sandbox.run("--workloads spsc --profile quick --reps 1");
    assertThat(sandbox.text("told")).contains("--warmup-ms 800 --warmup-max-ms 3000");
  }

  @Test
  void aDamagedBuildIsMadeAgain() throws Exception {
    // A file of its own gives the script an entry of its own in the shared cache.
    String script = "workloads/channel/virtual.java";
    sandbox.copy(script, script);
    sandbox.edit(script, "class virtual", "// " + sandbox.path("") + "\nclass virtual");
    peer("sound", "", honestBuild());
    Home home = new Home(sandbox.path(""), Plans.BENCH.home().cache(), Plans.BENCH.home().jbang());
    List<Program> programs =
        Discovery.in(home).implementations().stream().map(Implementation::program).toList();
    Builds builds = Builds.of(programs, home, new Toolchains(), true);
    String jar = builds.get(programs.getFirst()).command().get(1).split(":", 2)[0];
    Files.write(Path.of(jar), new byte[0]);
    Files.writeString(Path.of(builds.get(programs.getLast()).command().getFirst()), "exit 1");

    Ended ended = sandbox.run("--profile smoke --workloads spsc --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r")).hasSize(2);
  }

  @Test
  void anInterruptedBuildLeavesNoProcessAndNoScratchFolder() throws Exception {
    String stubborn =
        "trap '' TERM; sleep 300 & printf '%%s\\n' \"$3\" >%s; printf '%%s\\n' $$ $! >%s; wait";
    peer("slow", "", stubborn.formatted(sandbox.path("target"), sandbox.path("pids")));
    Invocation runner = sandbox.start("--profile smoke --workloads spsc");
    Waiting.until("the build hangs", () -> sandbox.stubProcesses().size() == 2);
    Path scratch = Path.of(sandbox.text("target").strip()).getParent();
    assertThat(scratch).isDirectory();
    runner.signal("TERM");

    assertThat(runner.await().status()).isEqualTo(130);
    Waiting.untilGone(sandbox.stubProcesses());
    assertThat(scratch.getParent()).doesNotExist();
  }
}
