package tests.report;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.univocity.parsers.common.record.Record;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lib.report.Reports;
import lib.results.Format;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.report.Results.Written;
import tests.support.Csv;
import tests.support.Sandbox;

/** Real runs: the one that the docs quote, the one before it, and one that has every cell. */
class ReferenceTest {
  private static final Path REFERENCE = Sandbox.ROOT.resolve("results/reference");
  private static final Path RELEASED = Sandbox.ROOT.resolve("tests/released/all");
  private static final Path EARLIER = Sandbox.ROOT.resolve("tests/released/reference");
  private static final List<String> CELL = List.of("workload", "size", "threads", "impl");

  private static final Map<Path, Written> REBUILT = new HashMap<>();

  static List<Path> sets() {
    return List.of(REFERENCE, EARLIER, RELEASED);
  }

  @BeforeAll
  static void rebuild(@TempDir Path folder) throws IOException {
    for (Path set : sets()) {
      REBUILT.put(set, Results.report(List.of(set), folder.resolve(set.getFileName())));
    }
  }

  @Test
  void itsCsvIsWhatItsRawFileGives() throws IOException {
    String remedy = "if the change is meant, run: ./jbang report.java results/reference";
    assertThat(REBUILT.get(REFERENCE).csv().lines())
        .as(remedy)
        .containsExactlyElementsOf(Files.readAllLines(REFERENCE.resolve(Reports.CSV)));
  }

  /** Writing the summaries anew cannot hide a sample that is lost or misread. */
  @ParameterizedTest
  @MethodSource("sets")
  void everySampleIsInItsCellsMedian(Path set) throws IOException {
    Map<String, List<Double>> rates = new HashMap<>();
    for (String text : Files.readAllLines(set.resolve(Format.RAW))) {
      JsonNode line = Format.JSON.readTree(text);
      if (line.get("status").asText().equals("ok")) {
        String cell = CELL.stream().map(field -> line.get(field).asText()).collect(joining(" "));
        double rate = line.get("ops").asDouble() * 1e9 / line.get("wall_ns").asDouble();
        rates.computeIfAbsent(cell, any -> new ArrayList<>()).add(rate);
      }
    }
    List<Record> measured =
        Csv.rows(REBUILT.get(set).csv()).stream().filter(row -> row.getInt("runs") > 0).toList();
    assertThat(measured).hasSize(rates.size()).hasSizeGreaterThan(set.equals(RELEASED) ? 300 : 200);
    for (Record row : measured) {
      String cell = CELL.stream().map(field -> row.getString(field)).collect(joining(" "));
      List<Double> runs = rates.get(cell).stream().sorted().toList();
      assertThat(row.getInt("runs")).as(cell).isEqualTo(runs.size()).isGreaterThanOrEqualTo(3);
      double median = (runs.get((runs.size() - 1) / 2) + runs.get(runs.size() / 2)) / 2;
      assertThat(row.getDouble("ops_median")).as(cell).isCloseTo(median, withinPercentage(1e-6));
    }
  }

  @ParameterizedTest
  @MethodSource("sets")
  void itsReportsAreShort(Path set) {
    Written rebuilt = REBUILT.get(set);
    List<String> summary = rebuilt.markdown().lines().toList();
    assertThat(summary).hasSizeLessThanOrEqualTo(set.equals(REFERENCE) ? 150 : 250);
    assertThat(summary.subList(0, 40)).anyMatch(line -> line.startsWith("| --- |"));
    int tuned = summary.indexOf("## How far tuning goes");
    assertThat(summary.subList(0, tuned)).allMatch(line -> line.split(" ---: ").length <= 10);
    assertThat(summary).allMatch(line -> line.split(" ---: ").length <= 13);
    assertThat(summary.stream().filter(line -> line.matches("- [^¹].*"))).doesNotHaveDuplicates();
    assertThat(rebuilt.terminal().lines())
        .hasSizeLessThanOrEqualTo(120)
        .allMatch(line -> line.length() <= 100);
    assertThat(rebuilt.html().length()).isLessThan(5_000_000);
  }

  @Test
  void tunedJavaNeverStandsWithoutTunedGoAndRust() {
    Written rebuilt = REBUILT.get(RELEASED);
    assertThat(
            rebuilt.markdown().lines().filter(line -> line.contains("| Tuned virtual threads |")))
        .singleElement()
        .asString()
        .contains("| Go |", "| Tuned Go |", "| Tokio |", "| Tuned Tokio |");
  }

  @ParameterizedTest
  @ValueSource(strings = {Format.RAW, Format.META, Reports.CSV, Reports.MARKDOWN})
  void itsFilesAreSmallAndNameNoAbsolutePath(String name) throws IOException {
    assertThat(Files.size(REFERENCE.resolve(name))).isLessThan(10_000_000);
    assertThat(Files.readAllLines(REFERENCE.resolve(name)))
        .noneMatch(line -> line.matches("(.*[\\s\"',=(])?/[\\w.-]+/.*"));
  }
}
