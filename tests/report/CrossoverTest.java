package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import lib.report.Reports;
import lib.results.Cell;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrossoverTest {
  private Results results;

  @BeforeEach
  void create(@TempDir Path folder) {
    results = new Results(folder);
  }

  private void measured(String work, double... ratiosOfGo) {
    Map<String, String> params = work.equals("0") ? Map.of() : Map.of("work", work);
    results.inMatches(new Cell("select", "virtual", 1000, 2, params), 1, 1, 1, 1, 1, 1);
    results.inMatches(new Cell("select", "go", 1000, 2, params), ratiosOfGo);
  }

  @Test
  void theAnswerHasARangeFromASureLeadToASureTie() throws IOException {
    measured("0", 3, 3.1, 3.2, 2.9, 2.8, 3);
    measured("1us", 1.3, 1.31, 1.32, 1.29, 1.28, 1.3);
    measured("2us", 1.05, 1.2, 1.15, 1.12, 1.16, 1.13);
    measured("3us", 1.0, 1.2, 1.05, 1.06, 1.07, 1.04);
    measured("10us", 1.01, 1.02, 1.03, 1.0, 0.99, 1.04);
    Results.Written report = results.against("go");
    assertThat(report.prose().getFirst())
        .contains(
            "The lead of Go over virtual threads is under 10% from about 3 µs of work (1 µs to 10"
                + " µs).");
    assertThat(Files.readAllLines(results.folder.resolve(Reports.CROSSOVER)))
        .containsExactly(
            "workload,threads,impl,base,work_ns,work_low_ns,work_high_ns,leader,size,params,set",
            "select,2,virtual,go,3000,1000,10000,go,1000,,");
    assertThat(report.html()).contains("Speed against Go, by the work");
    assertThat(report.markdown()).containsSubsequence("work = 0", "work = 10us");
  }

  @Test
  void undecidedIsNotEqual() throws IOException {
    measured("100", 3, 3.1, 3.2, 2.9, 2.8, 3);
    measured("1000", 0.965, 1.24, 1.0, 1.05, 1.1, 1.08);
    assertThat(results.against("virtual").prose().getFirst())
        .contains(
            "≈1.06× at work=1000. The lead of Go over virtual threads is not shown to fall under"
                + " 10%.")
        .doesNotContain("from about");
  }
}
