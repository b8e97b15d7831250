package tests.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lib.results.Better;
import lib.stats.Comparison;
import lib.stats.Comparison.Verdict;
import lib.stats.Looks;
import lib.stats.Sample;
import lib.stats.Shift;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
  private static final Sample BASE = Sample.of(100, 101, 102, 103, 104, 105);

  private static Shift shift(Sample changed) {
    return Shift.of(changed, BASE, Better.HIGHER);
  }

  private static Sample scaled(double factor) {
    return Sample.of(BASE.values().map(value -> value * factor));
  }

  private static Comparison alone(Shift shift) {
    return Comparison.of(List.of(shift), 5).getFirst();
  }

  @Test
  void sixRunsApartGiveTheTextbookFigures() {
    Shift shift =
        Shift.of(
            Sample.of(91, 92, 93, 94, 95, 96),
            Sample.of(100, 100, 100, 100, 100, 100),
            Better.HIGHER);
    // 2 of the 924 ways to deal 12 ranks are this far apart, and the 6th of 36 pairs ends the
    // interval.
    assertThat(shift.p()).isCloseTo(2.0 / 924, within(1e-12));
    assertThat(shift.low()).isCloseTo(0.91, within(1e-12));
    assertThat(shift.high()).isCloseTo(0.96, within(1e-12));
    assertThat(shift.ratio()).isCloseTo(Math.sqrt(0.93 * 0.94), within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({"0.8, SLOWER", "1.25, FASTER", "1, SAME", "1.01, SAME", "1.04, UNCLEAR"})
  void aVerdictNeedsSignificanceAndSize(double factor, Verdict verdict) {
    assertThat(alone(shift(scaled(factor))).verdict()).isEqualTo(verdict);
  }

  @Test
  void aCertainChangeWithinTheThresholdIsTheSame() {
    assertThat(Comparison.of(List.of(shift(scaled(0.9))), 20).getFirst().verdict())
        .isEqualTo(Verdict.SAME);
  }

  @Test
  void whereLessIsBetterTheRatioIsTurnedOver() {
    Comparison doubled = alone(Shift.of(scaled(2), BASE, Better.LOWER));
    assertThat(doubled.shift().ratio()).isCloseTo(0.5, within(1e-12));
    assertThat(doubled.verdict()).isEqualTo(Verdict.SLOWER);
  }

  @Test
  void equalValuesAreNoEvidence() {
    Sample flat = Sample.of(7, 7, 7, 7, 7, 7);
    assertThat(Shift.of(flat, flat, Better.HIGHER).p()).isEqualTo(1);
  }

  @Test
  void tiedValuesDoNotHideAChange() {
    Sample base = Sample.of(1000, 1000, 1000, 1000, 1000, 1000);
    Sample changed = Sample.of(1000, 1200, 1200, 1200, 1200, 1200);
    assertThat(alone(Shift.of(changed, base, Better.LOWER)).verdict()).isEqualTo(Verdict.SLOWER);
  }

  @Test
  void oneStalledRunOfABaselineHidesNothing() {
    Sample stalled = Sample.of(2.5, 101, 102, 103, 104, 105);
    assertThat(alone(Shift.of(scaled(0.5), stalled, Better.HIGHER)).verdict())
        .isEqualTo(Verdict.SLOWER);
  }

  @ParameterizedTest
  @CsvSource({"0, 0, SAME", "5, 0, FASTER", "0, 50, SLOWER", "-100, -10, SLOWER", "-1, 1, SLOWER"})
  void errorsCanBeZeroAndGrowthNegative(double before, double after, Verdict verdict) {
    Sample old = Sample.of(DoubleStream.generate(() -> before).limit(6));
    Sample now = Sample.of(DoubleStream.generate(() -> after).limit(6));
    assertThat(alone(Shift.of(now, old, Better.LOWER)).verdict()).isEqualTo(verdict);
  }

  @Test
  void holmMultipliesByTheCellsThatAreLeftAndNeverFalls() {
    List<Shift> shifts =
        Stream.of(0.04, 0.01, 0.03)
            .map(p -> new Shift(0.5, 0.4, 0.6, p, 10, 10, true, 0.1, Looks.ONE))
            .toList();
    List<Comparison> judged = Comparison.of(shifts, 5);
    assertThat(judged).extracting(Comparison::p).containsExactly(0.06, 0.03, 0.06);
    assertThat(judged)
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.UNCLEAR, Verdict.SLOWER, Verdict.UNCLEAR);
  }

  @ParameterizedTest
  @CsvSource({"1, 6", "23, 6", "24, 7", "85, 7", "86, 8", "4618, 10", "4619, 11"})
  void moreCellsNeedMoreRuns(int cells, int runs) {
    assertThat(alone(shift(BASE)).leastRuns(cells)).isEqualTo(runs);
  }

  @Test
  void tooFewRunsDecideNothing() {
    for (Sample changed : List.of(Sample.of(1, 2, 3, 4, 5), Sample.of())) {
      assertThat(alone(shift(changed)).isBlind()).isTrue();
    }
    assertThat(Comparison.of(Collections.nCopies(23, shift(scaled(0.5))), 5))
        .noneMatch(Comparison::isBlind);
    assertThat(Comparison.of(Collections.nCopies(24, shift(scaled(0.5))), 5))
        .allMatch(Comparison::isBlind);
  }
}
