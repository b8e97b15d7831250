package tests.stats;

import static lib.stats.Standing.BEHIND;
import static lib.stats.Standing.TIED;
import static lib.stats.Standing.UNRANKED;
import static lib.stats.Standing.WINNER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lib.results.Better;
import lib.stats.Sample;
import lib.stats.Standing;
import org.junit.jupiter.api.Test;

class StandingTest {
  private static Sample around(double median, double reach) {
    return Sample.of(median - reach, median, median, median, median, median + reach);
  }

  private static List<Standing> byRate(Sample... rivals) {
    return Standing.of(List.of(rivals), Better.HIGHER);
  }

  @Test
  void theWinnerIsBeatenByNone() {
    assertThat(byRate(around(50, 5), around(100, 5))).containsExactly(BEHIND, WINNER);
  }

  @Test
  void lessIsBetterForMemoryAndLatency() {
    assertThat(Standing.of(List.of(around(50, 5), around(100, 5)), Better.LOWER))
        .containsExactly(WINNER, BEHIND);
  }

  @Test
  void allThatNoRivalBeatsAreTiedEvenPastTheRunnerUp() {
    Sample erratic = Sample.of(10, 20, 30, 60, 200, 300);
    assertThat(byRate(around(100, 5), around(80, 1), erratic)).containsExactly(TIED, BEHIND, TIED);
  }

  @Test
  void oneStrayRunDoesNotMakeATie() {
    Sample strayed = Sample.of(20, 180, 181, 182, 183, 184);
    Sample slow = Sample.of(19, 19.5, 19.7, 19.9, 21, 22);
    assertThat(byRate(strayed, slow)).containsExactly(WINNER, BEHIND);
  }

  @Test
  void memoryThatDidNotGrowStillRanks() {
    assertThat(Standing.of(List.of(around(0, 5), around(100, 5)), Better.LOWER))
        .containsExactly(WINNER, BEHIND);
  }

  @Test
  void leadMustBeTwoPercent() {
    assertThat(byRate(around(101.9, 0), around(100, 0))).containsExactly(TIED, TIED);
    assertThat(byRate(around(102, 0), around(100, 0))).containsExactly(WINNER, BEHIND);
  }

  @Test
  void nobodyWinsAloneOrAgainstTooFewRuns() {
    assertThat(byRate(around(100, 0))).containsExactly(UNRANKED);
    assertThat(byRate(around(100, 0), Sample.of(1, 1, 1, 1, 1)))
        .containsExactly(UNRANKED, UNRANKED);
  }
}
