package tests.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.support.Csv.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import lib.results.Figure;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import tests.support.Invocation.Ended;
import tests.support.JmhBuilds;
import tests.support.OlderJdk;
import tests.support.Release;
import tests.support.Sandbox;

/**
 * {@code --jmh} on class paths. The benchmarks sleep or count, so no verdict depends on the
 * machine.
 */
@Execution(ExecutionMode.CONCURRENT)
@Release
class TwoBuildsTest {
  private static final String BRIEF =
      "@State(Scope.Benchmark) @BenchmarkMode(Mode.SingleShotTime) @Warmup(iterations = 1)"
          + " @Measurement(iterations = 1) ";

  private Sandbox sandbox;
  private JmhBuilds builds;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
    builds = new JmhBuilds(sandbox);
  }

  private String sides(String old, String now) throws Exception {
    return "--jmh . --classpath %s --classpath-variant new=%s"
        .formatted(builds.of("old", "", old), builds.of("new", "", now));
  }

  private List<String> verdicts() throws IOException {
    return rows(sandbox.text("r/compare.csv")).stream()
        .map(
            row ->
                String.join(
                        " ",
                        row.getString("workload"),
                        row.getString("params"),
                        row.getString("verdict"))
                    .replace("  ", " "))
        .toList();
  }

  @Test
  void renamingAMethodAndAValueIsUpkeep() throws Exception {
    String shop =
        BRIEF
            + """
            public class Shop {
              @State(Scope.Benchmark) public static class Cart {
                @Param("%1$s") String kind;
                @Setup public void check() { if (!kind.equals("%1$s")) throw new Error(kind); }
              }
              @Benchmark public void kept() throws Exception { Thread.sleep(20); }
              @Benchmark public void %2$s() {}
              @Benchmark public void fill(Cart cart) {}
            }
            """;
    String sides = sides(shop.formatted("small", "total"), shop.formatted("few", "sum"));

    assertThat(sandbox.run(sides + " --dry-run").out())
        .contains("2 added: Shop.fill kind=few; Shop.sum", "2 removed: Shop.fill kind=small");
    Ended ended =
        sandbox.run(sides + " --reps 6 --fail-on-regression 900 --export comment --out r");

    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(verdicts())
        .contains(
            "Shop.sum added",
            "Shop.total removed",
            "Shop.fill kind=few added",
            "Shop.fill kind=small removed")
        .hasSize(5);
    assertThat(sandbox.runs("r"))
        .filteredOn(run -> !run.cell().workload().equals("Shop.kept"))
        .map(run -> run.cell().impl())
        .containsExactly("jmh+new", "jmh+new");
    assertThat(List.of(ended.out(), sandbox.text("r/comment.md"), sandbox.text("r/summary.md")))
        .allMatch(text -> text.contains("Removed: ") && text.contains("Shop.total"));
    assertThat(ended.out() + ended.err()).doesNotContainPattern(JsonGateTest.JARGON);
    assertThat(sandbox.report("r --fail-on-unclear --fail-on-regression 900").status())
        .isEqualTo(2);
  }

  @Test
  void anAddedBenchmarkThatThrowsFailsAndAChangedModeIsNotJudged() throws Exception {
    String source = "public class C { @Benchmark @BenchmarkMode(Mode.%s) public void a() {} %s }";
    String sides =
        sides(
            source.formatted("SingleShotTime", ""),
            source.formatted("AverageTime", "@Benchmark public void b() { throw new Error(); }"));

    Ended ended = sandbox.run(sides + " --profile smoke --fail-on-regression 5 --out r");

    assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
    assertThat(ended.out()).contains("its mode went from ss to avgt", "C.b: it is new, and fails");
    assertThat(sandbox.report("r --exclude C.b --fail-on-regression 5").status()).isEqualTo(2);
  }

  @Test
  void membersAndBatchesAreJudgedForOneCall() throws Exception {
    String source =
        """
        @State(Scope.Group) @BenchmarkMode(Mode.SingleShotTime) @Warmup(iterations = 1) @Measurement(iterations = 1, batchSize = %d)
        public class Pair {
          @Benchmark @Group("rw") public void read() throws Exception { Thread.sleep(%d); }
          @Benchmark @Group("rw") public void write() throws Exception { Thread.sleep(30); }
        }
        """;

    Ended ended =
        sandbox.run(
            sides(source.formatted(20, 1), source.formatted(1, 15))
                + " --reps 6 --fail-on-regression 100 --out r");

    assertThat(ended.status()).as(ended.toString()).isEqualTo(3);
    assertThat(verdicts())
        .contains("Pair.rw:read slower")
        .hasSize(2)
        .doesNotContain("Pair.rw:write faster");
  }

  @Test
  void failedAttemptsAreNoGain() throws Exception {
    String source =
        """
        public class Inbox {
          @AuxCounters @State(Scope.Thread) public static class Counts { public long delivered, refused; }
          @Benchmark public void send(Counts counts) throws Exception { Thread.sleep(1); counts.%s++; }
        }
        """;
    String sides = sides(source.formatted("delivered"), source.formatted("refused"));

    assertThat(sandbox.run(sides + " --score sent").err())
        .contains("no chosen benchmark has such a counter");
    Ended ended = sandbox.run(sides + " --slice 20ms --reps 6 --fail-on-regression 900 --out r");

    assertThat(ended.status()).as(ended.toString()).isEqualTo(2);
    assertThat(ended.out()).contains("--score", "(100%)", "0/s (0%)");
    assertThat(sandbox.report("r --score delivered --fail-on-regression 900").status())
        .isEqualTo(3);
  }

  @Test
  void whatJmhRunsWeRun() throws Exception {
    Files.createSymbolicLink(sandbox.path("other-jdk"), Path.of("" + OlderJdk.home()));
    builds.of(
        "all",
        "--enable-preview --release " + Runtime.version().feature(),
        "public class Gone {}",
        "public class Lacks { @Benchmark public void a() {} public Gone unused() { return null; }"
            + " }",
        "public class Stable { @Benchmark @Fork(jvmArgsAppend = \"--enable-preview\") public"
            + " boolean a() { Object one = 1; return one instanceof int; } }",
        "public class Huge { @Benchmark @Fork(jvmArgsAppend = {\"-Xms1g\", \"-Xmx200000g\"}) public"
            + " void a() {} }");
    Files.delete(sandbox.path("all/b/Gone.class"));
    String classes =
        builds.of(
            "older",
            "--release 21",
            "public class Old { @Benchmark @Fork(jvm = \"other-jdk/bin/java\") public void a() {}"
                + " }",
            "@State(Scope.Thread) public class Split { @Param({\", \", \" \", \"\"}) String by;"
                + " @Param(\"5\") int n; @Benchmark public void a() { if (n != 1000 ||"
                + " by.equals(\",\")) throw new Error(); } }");

    Ended ended =
        sandbox.run("--jmh . --profile smoke --param n=1k --out r --classpath all:" + classes);

    assertThat(sandbox.runs("r"))
        .map(run -> run.cell().benchmarkLabel() + " " + run.status())
        .containsExactlyInAnyOrder(
            "Lacks.a ok",
            "Stable.a ok",
            "Huge.a error",
            "Old.a ok",
            "Split.a by=\", \" n=1000 ok",
            "Split.a by=\" \" n=1000 ok",
            "Split.a by=\"\" n=1000 ok");
    assertThat(sandbox.runs("r"))
        .filteredOn(run -> run.cell().workload().equals("Old.a"))
        .allMatch(run -> run.reading().runtime().startsWith("java 21"));
    assertThat(ended.out()).contains("could not get the memory for its heap");
  }

  @Test
  void anOldJmhScoresABatchThatOutlastsATurn() throws Exception {
    String classes =
        new JmhBuilds(sandbox, "1.21")
            .of(
                "old",
                "",
                "public class C { @Benchmark @Measurement(batchSize = 100_000) public void a()"
                    + " throws Exception { Thread.sleep(1); } }");

    Ended ended = sandbox.run("--jmh . --profile smoke --out r --classpath " + classes);

    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(Figure.RATE.in(sandbox.runs("r").getFirst())).isBetween(1.0, 1000.0);
  }
}
