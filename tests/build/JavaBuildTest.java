package tests.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import lib.cli.Failure;
import lib.runner.build.Builds;
import lib.runner.build.Built;
import lib.runner.build.Toolchains;
import lib.runner.build.store.Home;
import lib.runner.catalog.Program;
import lib.runner.host.Tool;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Plans;
import tests.support.Slow;

/** Builds of scripts in a checkout whose harness is a few lines. */
@Slow
@Execution(ExecutionMode.CONCURRENT)
class JavaBuildTest {
  private static final String HARNESS =
      """
      //JAVA 21+
      //DEPS org.hdrhistogram:HdrHistogram:2.2.2
      //SOURCES *.java ../../workloads/?/harness/*.java ../../workloads/absen?/harness/*.java
      //RUNTIME_OPTIONS -Dfrom=harness
      package lib.harness;
      public class Harness { public static String word() { return "%s"; } }
      """;

  private static final String SCRIPT =
      """
      //SOURCES ../../lib/harness/Harness.java
      class script { public static void main(String[] args) { System.out.print(%s); } }
      """;

  private static final String WORD = "lib.harness.Harness.word()";

  /** No earlier run has left a build with this in the cache. */
  private final String word = UUID.randomUUID().toString();

  private Home home;

  @BeforeEach
  void create(@TempDir Path folder) throws IOException {
    home = new Home(folder, Plans.BENCH.home().cache(), Plans.BENCH.home().jbang());
    write("lib/harness/Harness.java", HARNESS.formatted(word));
  }

  private Path write(String name, String text) throws IOException {
    Path file = home.root().resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private Built build(String name, String text) throws IOException {
    Program script = new Program.Script(write("workloads/f/" + name, text), List.of());
    return Builds.of(List.of(script), home, new Toolchains(), true).get(script);
  }

  private String output(Built built) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        Stream.of(List.of(java), built.jvmOptions(), built.command())
            .flatMap(List::stream)
            .toList();
    return Tool.run(home.root(), command).out();
  }

  private static List<String> libraries(Built built) {
    return Stream.of(built.command().get(1).split(File.pathSeparator)).skip(1).toList();
  }

  @Test
  void aPlainHeaderGivesWhatJbangGives() throws IOException {
    write("workloads/f/harness/Helper.java", "package lib.harness; public class Helper {}");
    String script =
        "//DEPS org.jctools:jctools-core:4.0.7\n//RUNTIME_OPTIONS -Da=1 -Db=2\n"
            + SCRIPT.formatted(WORD + " + lib.harness.Helper.class");
    Built direct = build("direct.java", script);
    Built byJbang = build("other.java", "//MANIFEST Unusual=yes\n" + script);
    assertThat(output(direct))
        .isEqualTo(output(byJbang))
        .isEqualTo(word + "class lib.harness.Helper");
    assertThat(direct.jvmOptions()).isEqualTo(byJbang.jvmOptions()).hasSize(3);
    assertThat(direct.versions()).isEqualTo(byJbang.versions()).hasSize(2);
    assertThat(libraries(direct)).isEqualTo(libraries(byJbang)).hasSize(2);
  }

  @Test
  void aSecondScriptIsCompiledWithoutTheHarnessSources() throws IOException {
    // A compiler that is given this file says that it "uses or overrides a deprecated API".
    write(
        "lib/harness/Old.java",
        "package lib.harness; class Old { Object o = new java.util.Date().getDay(); }");
    build("first.java", SCRIPT.formatted(WORD));
    assertThatThrownBy(() -> build("second.java", SCRIPT.formatted("missing")))
        .hasMessageContaining("second.java:2: error")
        .hasMessageNotContaining("Old.java");
  }

  @Test
  void anEditOfTheHarnessAndAFileAddedToItAreBuilt() throws IOException {
    String script =
        SCRIPT.formatted(WORD + " + script.class.getResource(\"lib/harness/New.class\")");
    assertThat(output(build("a.java", script))).isEqualTo(word + "null");
    write("lib/harness/Harness.java", HARNESS.formatted("edited " + word));
    assertThat(output(build("a.java", script))).isEqualTo("edited " + word + "null");
    write("workloads/f/harness/New.java", "package lib.harness; class New {}");
    assertThat(output(build("a.java", script))).endsWith("New.class");
  }

  @Test
  void anErrorInTheHarnessNamesItsLine() throws IOException {
    write("lib/harness/Harness.java", HARNESS.formatted("\" + missing + \""));
    assertThatThrownBy(() -> build("a.java", SCRIPT.formatted(WORD)))
        .isInstanceOf(Failure.class)
        .hasMessageContaining("lib/harness/Harness.java:6: error: cannot find symbol");
  }

  @Test
  void aScriptForANewerJavaHasItsSyntax() throws IOException {
    String script = "//JAVA 25+\n//SOURCES ../../lib/harness/Harness.java\n";
    assertThat(output(build("a.java", script + "void main() { IO.print(" + WORD + "); }")))
        .isEqualTo(word);
  }
}
