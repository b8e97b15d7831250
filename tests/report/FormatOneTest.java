package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.univocity.parsers.common.record.Record;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lib.report.Reports;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;
import tests.support.Csv;
import tests.support.Sandbox;

/**
 * Some cases of a real result set that the release 9fb2a50 stored, with its own summary of them.
 */
class FormatOneTest {
  private static final Path STORED = Sandbox.ROOT.resolve("tests/released/results");

  /** These depend on the rivals that the extract leaves out. */
  private static final Set<String> RELATIVE = Set.of("standing", "ratio_to_best");

  @Test
  void everyColumnOfThatReleaseHasTheSameValueToday(@TempDir Path folder) throws IOException {
    Written today = Results.report(List.of(STORED), folder);
    List<Record> now = Csv.rows(today.csv());
    List<Record> then = Csv.rows(Files.readString(STORED.resolve(Reports.CSV)));
    assertThat(then).hasSizeGreaterThan(15).hasSameSizeAs(now);
    for (Record row : then) {
      Map<String, String> values = new HashMap<>(row.toFieldMap());
      values.keySet().removeAll(RELATIVE);
      if (Set.of("idle", "openloop").contains(row.getString("workload"))) {
        // That release gave the spread of the rate, which is not what these are judged by.
        values.remove("cv_pct");
      }
      assertThat(now).anySatisfy(it -> assertThat(it.toFieldMap()).containsAllEntriesOf(values));
    }
    assertThat(today.markdown()).contains("AMD EPYC", "6 runs a cell").doesNotContain("artial");
  }
}
