package tests.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.report.Export;
import lib.report.Reports;
import lib.report.compare.Gate;
import lib.results.BadInput;
import lib.results.Benchmark;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.ResultSet;
import lib.results.Run;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** JMH's own JSON as a result set. */
class JmhFileTest {
  @TempDir Path folder;

  private Path file(String name, String mode, int threads, String unit, String forks)
      throws IOException {
    String json =
        """
        [{"jmhVersion": "1.37", "benchmark": "a.b.Cache.get", "mode": "%s", "threads": %d,
          "jdkVersion": "25", "params": {"size": "10"},
          "primaryMetric": {"score": 1, "scoreError": "NaN", "scoreUnit": "%s", "%s": %s}}]
        """;
    String field = mode.equals("sample") ? "rawDataHistogram" : "rawData";
    return Files.writeString(
        folder.resolve(name), json.formatted(mode, threads, unit, field, forks));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          thrpt  | 4 | ops/ms  | [[1, 3]]                    | 2000
          thrpt  | 1 | ops/sec | [[7]]                       | 7
          thrpt  | 1 | ops/min | [[120]]                     | 2
          avgt   | 1 | ns/op   | [[10, 30]]                  | 50e6
          avgt   | 4 | us/op   | [[2]]                       | 2e6
          ss     | 1 | s/op    | [[0.25]]                    | 4
          sample | 1 | ms/op   | [[[[1, 3]], [[5, 1]]]]      | 500
          """)
  void everyModeAndUnitBecomesARate(
      String mode, int threads, String unit, String forks, double rate) throws IOException {
    List<Run> runs = ResultSet.read(file("a.json", mode, threads, unit, forks)).getFirst().runs();
    assertThat(runs)
        .map(Run::cell)
        .containsExactly(new Cell("Cache.get", "jmh", 1, threads, Map.of("size", "10")));
    assertThat(Figure.RATE.in(runs.getFirst())).isCloseTo(rate, within(rate * 1e-9));
  }

  private Gate gate(String before, String after) throws IOException {
    var comparing =
        new Reports.Comparing(
            Optional.of(file("old.json", "avgt", 1, "ns/op", before)),
            Optional.of(5.0),
            false,
            Optional.empty());
    Path now = file("new.json", "avgt", 1, "us/op", after);
    return Reports.write(List.of(now), comparing, Set.of(Export.JMH), folder.resolve("out")).gate();
  }

  @Test
  void aLongerTimeFailsTheGateAndOurOwnExportOpens() throws IOException {
    Gate gate =
        gate(
            "[[100], [101], [102], [103], [104], [105]]",
            "[[0.2], [0.21], [0.22], [0.23], [0.24], [0.25]]");
    assertThat(gate.decision()).isEqualTo(Gate.Decision.REGRESSED);
    assertThat(ResultSet.read(folder.resolve("out/jmh.json")).getFirst().runs())
        .map(run -> Math.round(run.wallNs()))
        .containsExactly(200L, 210L, 220L, 230L, 240L, 250L);
  }

  @Test
  void tooFewForksSayHowManyAreNeeded() throws IOException {
    Gate gate = gate("[[100, 101, 102, 103, 104, 105]]", "[[0.2, 0.2, 0.2, 0.2, 0.2, 0.2]]");
    assertThat(gate.decision()).isEqualTo(Gate.Decision.UNDECIDED);
    assertThat(gate.verdict()).contains("with 6 forks (-f 6)");
  }

  @Test
  void namesAreAsShortAsTellsThemApart() {
    List<Benchmark> all =
        Stream.of("a.C.x:avgt", "a.C.x:ss", "a.C.y:avgt", "a.D.z:ss", "b.D.z:ss")
            .map(Benchmark::named)
            .toList();

    assertThat(all)
        .map(one -> Benchmark.namesOf(all).get(one.bare()))
        .containsExactly("C.x:avgt", "C.x:ss", "C.y", "a.D.z", "b.D.z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          []      | holds no benchmarks
          [1]     | not of JMH's results
          [{"a":  | not JSON
          [{"benchmark": "a", "primaryMetric": {"scoreUnit": "ns/op"}}]                 | no rawData
          [{"benchmark": "a", "primaryMetric": {"scoreUnit": "B", "rawData": [[1]]}}]   | the unit 'B'
          """)
  void damageIsNamed(String text, String message) throws IOException {
    Path file = Files.writeString(folder.resolve("bad.json"), text);
    assertThatThrownBy(() -> ResultSet.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
