package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.ReportFiles;
import lib.report.Reports;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Format;
import lib.results.Meta;
import lib.results.ResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Sandbox;

/** What a rebuild does to the files that are there, and with data that is not. */
class StoredFilesTest {
  private static final String LEAST =
      "{'workload':'%s','impl':'%s','size':10,'threads':2,'status':'ok','ops':10,'wall_ns':%d%s}";

  @TempDir Path folder;

  private static String line(String workload, String impl, int wallNs, String more) {
    return LEAST.formatted(workload, impl, wallNs, more).replace('\'', '"');
  }

  private Results.Written report(List<String> lines) throws IOException {
    return Results.report(List.of(Files.write(folder.resolve(Format.RAW), lines)), folder);
  }

  @Test
  void missingDataIsAnErrorThatLeavesTheReportsAlone() throws IOException {
    new Results(folder).runs(cell("spsc", "go"), 1).report();
    String good = Files.readString(folder.resolve(Reports.MARKDOWN));
    Files.move(folder.resolve(Format.RAW), folder.resolve("raw.jsonl.gz"));
    assertThatThrownBy(() -> Reports.write(List.of(folder), folder))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("unpack raw.jsonl.gz");
    assertThatThrownBy(() -> report(List.of())).hasMessageContaining("holds no runs");
    assertThat(folder.resolve(Reports.MARKDOWN)).hasContent(good);
  }

  @Test
  void aSetThatHasLostRunsSaysSo() throws IOException {
    new Results(folder).runs(cell("spsc", "go"), 1).save();
    Results.Written cut = report(Files.readAllLines(folder.resolve(Format.RAW)).subList(0, 4));
    assertThat(cut.prose()).allMatch(text -> text.contains("6 were made, and raw.jsonl has 4"));
    assertThat(cut.column("partial")).containsExactly("go=true");
  }

  @Test
  void aSetOfTheFirstReleasePromisesWhatItsPlanGives() throws IOException {
    Path released = Sandbox.ROOT.resolve("tests/released/results");
    assertThat(ResultSet.read(released).getFirst())
        .satisfies(set -> assertThat(set.runs()).hasSize(set.promisedRuns()));
  }

  @Test
  void aComparisonDoesNotOutliveItsReports() throws IOException {
    Results now = new Results(folder.resolve("now")).runs(cell("spsc", "go"), 1);
    assertThat(
            now.against(new Results(folder.resolve("old")).runs(cell("spsc", "go"), 2))
                .comparison())
        .isNotEmpty();
    now.report();
    assertThat(now.folder.resolve(Reports.COMPARISON)).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {Reports.CSV, Reports.MARKDOWN, Reports.PAGE, Reports.COMPARISON})
  void aFileThatSomethingElseWroteIsLeftAlone(String name) throws IOException {
    Results results = new Results(folder).runs(cell("spsc", "go"), 1);
    Path theirs = Files.writeString(folder.resolve(name), "workload,size,threads,impl,status");
    assertThatThrownBy(results::report).isInstanceOf(BadInput.class).hasMessageContaining(name);
    assertThat(Results.report(List.of(folder), ReportFiles.folderFor(folder)).csv())
        .contains("spsc");
    assertThat(theirs).hasContent("workload,size,threads,impl,status");
  }

  @Test
  void linesOfTheLeastFormJoinedToThemselvesCountOnce() throws IOException {
    List<String> three = Stream.of(500, 510, 520).map(ns -> line("spsc", "go", ns, "")).toList();
    Results.Written twice = report(Stream.concat(three.stream(), three.stream()).toList());
    assertThat(twice.column("runs")).containsExactly("go=3");
    assertThat(twice.markdown()).contains("repeat an earlier run were left out: 3");
  }

  @Test
  void aNullParameterIsAnAbsentOne() throws IOException {
    List<String> lines =
        List.of(
            line("spsc", "go", 500, ",'params':{'capacity':null},'cpus':[null]"),
            line("spsc", "go", 510, ""),
            line("spsc", "go", 520, ",'params':{'capacity':1}"));
    assertThat(report(lines).column("runs")).containsExactlyInAnyOrder("go=2", "go=1");
  }

  @Test
  void theReportsGrowWithTheCellsAndNotWithCasesTimesImplementations() throws IOException {
    int[] bytes = new int[2];
    for (int twice = 0; twice < 2; twice++) {
      List<String> lines =
          IntStream.range(0, 2100 << twice).mapToObj(i -> line("c" + i, "i" + i, 500, "")).toList();
      Results.Written written = report(lines);
      bytes[twice] =
          written.html().length() + written.markdown().length() + written.terminal().length();
    }
    assertThat(bytes[1]).isLessThan((int) (2.2 * bytes[0]));
  }

  @Test
  void tooManySetsAreRefusedBeforeTheRestIsRead() {
    List<String> lines = new ArrayList<>();
    IntStream.range(0, 27)
        .forEach(i -> lines.add(line("spsc", "go", 500, ",'set_id':'s" + i + "'")));
    lines.add("damage that is never reached");
    assertThatThrownBy(() -> report(lines)).hasMessageContaining("over 26 result sets");
  }

  @Test
  void sizesThatGrewWithTheThreadsAreOneCase() throws IOException {
    Results results = new Results(folder).runs(cell("fib", "go"), 1);
    results.runs(new Cell("fib", "go", 4_000_000, 8, Map.of()), 3);
    results.grown.add(new Meta.Grown("fib", 8, 4_000_000, 1_000_000));
    assertThat(results.report().details()).contains("n=1M/4M").containsOnlyOnce("## fib");
  }

  @Test
  void theFlagsThatReallyDifferAreNamed() throws IOException {
    Results results = new Results(folder);
    results.runs(
        cell("spsc", "virtual"),
        1,
        line -> line.putArray("jvm_flags").add("-XX:+UseG1GC").add("-ea"));
    results.runs(
        cell("spsc", "virtual+zgc"),
        1,
        line -> line.putArray("jvm_flags").add("-XX:+UseZGC").add("-ea"));
    assertThat(results.report().terminal())
        .contains("The JVM of virtual+zgc had -XX:+UseZGC in place of -XX:+UseG1GC.");
  }
}
