package tests.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tests.report.Results.cell;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Format;
import lib.runner.host.Tool;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.Needs;
import tests.support.Sandbox;
import tests.support.Slow;

class ExportsTest {
  private static final String ODD = "my queue/v1.2 = fast-2";

  @TempDir Path folder;
  private Results results;

  @BeforeEach
  void measure() throws IOException {
    results = new Results(folder.resolve("r"));
    results.runs(cell("spsc", "virtual"), 10, line -> line.put("alloc_bytes", 16e6));
    results.runs(cell("spsc", "virtual+zgc"), 5, line -> line.put("alloc_bytes", 16e6));
    results.run(new Cell("spsc", "virtual", 1_000_000, 1, Map.of()), 4, _ -> {});
    results.runs(
        new Cell("spsc", ODD, 10, 2, Map.of("a b", "c/d")),
        2,
        line -> line.putObject("metrics").put("hit rate", 0.5));
    results.fault(cell("select", "go"), "error", "it broke");
    results.gated(Optional.empty(), false);
  }

  private JsonNode ours() throws IOException {
    return Format.JSON.readTree(results.folder.resolve("jmh.json").toFile());
  }

  @Test
  void jmhsViewersGetTimesUnderUniqueNames() throws IOException {
    assertThat(ours().findValuesAsText("benchmark"))
        .hasSize(4)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("handoff(\\.[^.\\s]+){2}"));
    assertThat(ours().findValuesAsText("mode")).containsOnly("avgt");
    assertThat(ours().toString()).doesNotContain("NaN", "Infinity", "null");
    Map<String, JsonNode> byName = new HashMap<>();
    ours().forEach(one -> byName.put(one.get("benchmark").asText(), one));
    JsonNode slower = byName.get("handoff.spsc,n=1000000,threads=2.virtual+zgc");
    assertThat(slower.at("/primaryMetric/score").asDouble()).isEqualTo(200);
    assertThat(slower.at("/primaryMetric/scoreUnit").asText()).isEqualTo("ns/op");
    assertThat(slower.at("/primaryMetric/rawData")).hasSize(6);
    assertThat(slower.at("/secondaryMetrics/B~1op/score").asDouble()).isEqualTo(16);
  }

  @Test
  @Slow
  void itsShapeIsThatOfAFileWhichJmhWrites() throws Exception {
    String flags = "-f 1 -wi 0 -i 3 -r 10ms -bm avgt -tu ns -prof gc -rf json -rff theirs.json";
    Path script = Sandbox.ROOT.resolve("tests/stubs/jmh/Allocate.java");
    new Sandbox(folder).jbang(script, List.of(flags.split(" "))).await();
    JsonNode theirs = Format.JSON.readTree(folder.resolve("theirs.json").toFile()).get(0);
    String metric = shape(theirs.get("primaryMetric"));
    assertThat(theirs.get("secondaryMetrics")).extracting(ExportsTest::shape).contains(metric);
    assertThat(ours())
        .allSatisfy(one -> assertThat(shape(one)).isEqualTo(shape(theirs)))
        .allSatisfy(
            one -> assertThat(one.get("secondaryMetrics")).allMatch(m -> shape(m).equals(metric)));
  }

  /** The names and types, but for what depends on the benchmark. */
  private static String shape(JsonNode value) {
    if (!value.isObject()) {
      return value.isArray() ? "[" + shape(value.path(0)) + "]" : value.getNodeType().toString();
    }
    return value.properties().stream()
        .map(
            field ->
                field.getKey()
                    + ":"
                    + (List.of("params", "secondaryMetrics", "jvmArgs").contains(field.getKey())
                        ? field.getValue().getNodeType()
                        : shape(field.getValue())))
        .collect(joining(",", "{", "}"));
  }

  @Test
  @Slow
  void benchstatReadsEveryRunAndFindsTheSlowdown() throws IOException {
    Needs.benchstat();
    Tool benchstat =
        Tool.run(
            results.folder,
            List.of("benchstat", "-col", "/impl@(virtual virtual+zgc)", "benchstat.txt"));
    assertThat(benchstat.err()).isEmpty();
    assertThat(benchstat.out())
        .containsPattern("100.0n ± +1% +200.0n ± +1% +\\+100.00% \\(p=0.002 n=6\\)");
    Tool all = Tool.run(results.folder, List.of("benchstat", "benchstat.txt"));
    assertThat(all.out() + all.err())
        .contains("500.0n", "hit%20rate")
        .doesNotContain("benchstat.txt:");
  }

  @Test
  void aCommentHasTheVerdictAndOnlyTheChangedCells() throws IOException {
    results.runs(cell("pingpong", "virtual"), 1).runs(cell("pingpong", "virtual+zgc"), 1);
    // A rebuild keeps an export up to date unasked.
    results.report();
    assertThat(results.folder.resolve("comment.md"))
        .content()
        .contains("1 slower, 1 same", "| spsc", "0.500×")
        .doesNotContain("pingpong");
  }

  @ParameterizedTest
  @CsvSource({"400, 20", "40, 3000", "1, 70000"})
  void aCommentIsShortWhateverTheInput(int pairs, int letters) throws IOException {
    for (int i = 0; i < pairs; i++) {
      String name = "*".repeat(letters) + i;
      results
          .run(cell(name, "virtual"), 1, _ -> {})
          .fault(cell(name, "virtual+zgc"), "error", name);
    }
    results.gated(Optional.empty(), false);
    assertThat(Files.readString(results.folder.resolve("comment.md")))
        .contains("**Gate failed in")
        .hasSizeLessThan(60_000);
  }

  @Test
  void aFileOfJmhItselfIsNotReplaced() throws IOException {
    Path theirs =
        Files.writeString(results.folder.resolve("jmh.json"), "[{\"jmhVersion\": \"1.37\"}]");
    assertThatThrownBy(() -> results.gated(Optional.empty(), false)).isInstanceOf(BadInput.class);
    results.report();
    assertThat(theirs).content().contains("1.37");
  }
}
