package tests.report;

import static org.assertj.core.api.Assertions.assertThat;
import static tests.report.Results.cell;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.report.Results.Written;

/** The figures that only some families have. */
class FiguresTest {
  @TempDir Path folder;

  @Test
  void aRoundTripIsTwoHandoffsAndAMeetingIsOne() throws IOException {
    Written written =
        new Results(folder)
            .runs(cell("handshake", "go"), 1)
            .runs(cell("exchanger", "virtual"), 1)
            .runs(cell("spsc", "platform"), 1)
            .report();
    assertThat(written.column("ns_per_handoff"))
        .containsExactlyInAnyOrder("go=500", "virtual=1000", "platform=");
    assertThat(written.details()).contains("| per hand-off |", "| 500 ns |", "| 1.00 µs |");
  }

  @Test
  void unsentMessagesAreShownAndWarnedOf() throws IOException {
    Written written =
        new Results(folder)
            .runs(cell("openloop", "go"), 1, line -> line.put("lat_p99_ns", 9000).put("unsent", 0))
            .runs(
                cell("openloop", "virtual"),
                1,
                line -> line.put("lat_p99_ns", 9000).put("unsent", 7))
            .report();
    assertThat(written.column("unsent")).containsExactlyInAnyOrder("go=0", "virtual=7");
    assertThat(written.markdown()).contains("| 9.00 µs† | 9.00 µs |");
    assertThat(written.details()).contains("Virtual threads: unsent 7: the generator gave up");
  }

  @Test
  void theBusiestWorkersShareAndTheMostAliveAreShown() throws IOException {
    Written written =
        new Results(folder)
            .runs(
                cell("mutex", "virtual"),
                1,
                line -> line.putArray("worker_shares").add(0.75).add(0.25))
            .runs(cell("fanout", "virtual"), 1, line -> line.put("most_alive", 9876))
            .report();
    assertThat(written.details()).contains("75.0%", "most alive", "9876");
  }
}
