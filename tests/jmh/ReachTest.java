package tests.jmh;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static tests.support.Csv.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.results.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Invocation.Ended;
import tests.support.JmhBuilds;
import tests.support.Release;
import tests.support.Sandbox;

/** Each way in which a slowdown could hide from the comparison of two builds and from tracing. */
@Release
class ReachTest {
  private static final String BENCHMARKS =
      """
      @State(Scope.Benchmark) @BenchmarkMode(Mode.SingleShotTime) @Warmup(iterations = 1) @Measurement(iterations = 1)
      public class B {
        @State(Scope.Benchmark) public static class Kind { @Param({"Same", "Chosen"}) String name; }
        @State(Scope.Benchmark) public static class Prepared { @Setup public void make() { Lib.inSetUp(); } }
        @Benchmark public int direct() { return Lib.changed(); }
        @Benchmark public int neighbour() { return Lib.unchanged(); }
        @Benchmark public void prepared(Prepared state) {}
        @Benchmark public int lambda() { return Lib.supplier().getAsInt(); }
        @Benchmark public Object byParam(Kind kind) throws Exception {
          return Class.forName("b." + kind.name).getConstructor().newInstance();
        }
        @Benchmark public int overridden() { return new Child().hashCode(); }
        @Benchmark public int uncovered() { return Hiding.value(); }
        @Benchmark public Object widened() { return new Wide(); }
        @Benchmark public int initialized() { return Table.size; }
        @Benchmark public boolean optional() { return Probe.finds(); }
        @Benchmark public void onAnotherThread() throws Exception {
          Thread thread = new Thread(Lib::elsewhere); thread.start(); thread.join();
        }
        @Benchmark public Object ownLoader() throws Exception {
          var place = B.class.getProtectionDomain().getCodeSource().getLocation();
          var loader = new java.net.URLClassLoader(new java.net.URL[] {place}, null);
          return loader.loadClass("b.Lib").getMethod("changed").invoke(null);
        }
        @Benchmark public int child() throws Exception { return Runtime.getRuntime().exec(new String[] {"true"}).waitFor(); }
        @Benchmark public void failing() { throw new Error(); }
      }
      """;

  private Sandbox sandbox;
  private JmhBuilds builds;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
    builds = new JmhBuilds(sandbox);
  }

  private String build(String name, int n) throws Exception {
    boolean isOld = n == 1;
    return builds.of(
        name,
        "",
        BENCHMARKS,
        """
        public class Lib {
          %2$s
          public static int changed() { return %1$d; }
          public static int unchanged() { return "moves in the pool".length(); }
          static void inSetUp() { Math.abs(%1$d); }
          static void elsewhere() { Math.abs(%1$d); }
          static void rarely() { Math.abs(%1$d); }
          static java.util.function.IntSupplier supplier() { return () -> %1$d; }
        }
        """
            .formatted(
                n, isOld ? "" : "\n\nstatic String added() { return \"first in the pool\"; }"),
        """
        @State(Scope.Benchmark) public class Rare {
          final long began = System.nanoTime();
          @Benchmark public void nowAndThen() { if (System.nanoTime() - began > 900_000_000L) Lib.rarely(); }
        }
        """,
        "public class Annotated { @Benchmark @Fork(jvmArgsAppend = \"-Dn="
            + n
            + "\") public void flagged() {} }",
        "public class Same {}",
        "public class Chosen { int n = " + n + "; }",
        "public class Child { " + (isOld ? "" : "public int hashCode() { return 1; }") + " }",
        "public class Hidden { static int value() { return 1; } }",
        "public class Hiding extends Hidden { "
            + (isOld ? "static int value() { return 2; }" : "")
            + " }",
        "public class Wide { " + (isOld ? "" : "long padding;") + " }",
        "public class Table { static int size = Math.abs(" + n + "); }",
        "public class Probe { static boolean finds() { try { return Class.forName(\"b.Fast\") !="
            + " null; } catch (Exception e) { return false; } } }",
        isOld ? "public class Fast {}" : "public class Unused {}");
  }

  private Map<String, String> verdicts() throws IOException {
    return rows(sandbox.text("r/compare.csv")).stream()
        .collect(
            toMap(
                row -> (row.getString("workload") + " " + row.getString("params")).strip(),
                row -> row.getString("verdict")));
  }

  @Test
  void onlyWhatRunsNothingThatDiffersIsUntouched() throws Exception {
    Ended ended =
        sandbox.run(
            "--jmh . --profile smoke --out r --classpath %s --classpath-variant new=%s"
                .formatted(build("old", 1), build("new", 2)));

    assertThat(verdicts().entrySet())
        .as(ended.toString())
        .hasSize(16)
        .filteredOn(row -> row.getValue().equals("untouched"))
        .map(Map.Entry::getKey)
        .containsExactlyInAnyOrder("B.neighbour", "B.byParam name=Same");
    assertThat(sandbox.meta("r").plan().suite().reached())
        .filteredOn(one -> one.cell().workload().equals("B.direct"))
        .singleElement()
        .satisfies(one -> assertThat(one.changed()).containsExactly("Lib.changed"));
    assertThat(sandbox.runs("r"))
        .noneMatch(run -> run.cell().workload().equals("B.neighbour"))
        .filteredOn(run -> run.status() == Status.OK)
        .noneMatch(run -> run.setup().jvmFlags().toString().contains("class+load"));
  }

  @Test
  void theSameCodePassesUnmeasuredUnlessAResourceOrAFlagDiffers() throws Exception {
    String source =
        "public class C { @Benchmark @BenchmarkMode(Mode.SingleShotTime) public void a() {} }";
    String old = builds.of("old", "", source);
    String sides =
        "--jmh . --classpath %s --classpath-variant new=%s "
            .formatted(old, builds.of("new", "-g", "\n\n" + source));
    Files.writeString(sandbox.path("new/META-INF/MANIFEST.MF"), "Build-Time: now\n");

    Ended ended = sandbox.run(sides + "--fail-on-unclear --out r");

    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.err()).contains("no code differs");
    assertThat(verdicts()).containsExactly(Map.entry("C.a", "untouched"));
    assertThat(sandbox.runs("r")).isEmpty();
    for (String flags :
        List.of(sides + "--measure-untouched", "--jmh . --variant same= --classpath " + old)) {
      assertThat(sandbox.run(flags + " --dry-run").out())
          .contains("1 benchmark, ")
          .doesNotContain("But ");
    }
    Files.writeString(sandbox.path("new/settings.properties"), "size=1");
    assertThat(sandbox.run(sides + "--profile smoke --out resource").err())
        .contains("settings.properties");
    assertThat(sandbox.runs("resource")).hasSize(2);
  }

  @Test
  void oneCommandBuildsBothSidesAndNamesTheMethodThatIsSlower() throws Exception {
    builds.of(
        "classes",
        "",
        "public class Lib { static void work() throws Exception { Thread.sleep(1); } }",
        "@BenchmarkMode(Mode.SingleShotTime) @Warmup(iterations = 1) @Measurement(iterations = 1)"
            + " public class C { @Benchmark public void a() throws Exception { Lib.work(); }"
            + " @Benchmark public void b() {} }");
    sandbox.commit("classes-src");
    sandbox.shell("git branch base");
    String state = "git for-each-ref; git worktree list; git stash list; git diff --stat";
    sandbox.edit("classes-src/Lib.java", "sleep(1)", "sleep(100)");
    String before = sandbox.shell(state);
    String build =
        "echo >>'%s'; '%s/bin/javac' -proc:full -cp '%s' -d out classes-src/*.java"
            .formatted(sandbox.path("built"), System.getProperty("java.home"), builds.libraries());
    String gate =
        "--jmh . --git-ref base --fail-on-regression 100 --classpath out:" + builds.libraries();

    Ended ended = sandbox.run(gate + " --out r --build", build);

    assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
    assertThat(verdicts()).isEqualTo(Map.of("C.a", "slower", "C.b", "untouched"));
    assertThat(ended.out()).contains("Lib.work");
    assertThat(sandbox.shell(state)).isEqualTo(before);
    sandbox.run(gate + " --dry-run --build", build);
    assertThat(sandbox.text("built").lines()).as("the commit's build is kept").hasSize(3);

    Ended failed = sandbox.run(gate + " --build", "echo it broke; exit 7");
    assertThat(failed.status()).isEqualTo(2);
    assertThat(failed.err()).contains("it broke", "exit status 7");
  }
}
