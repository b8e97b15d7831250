package tests.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.results.Better;
import lib.stats.Comparison;
import lib.stats.Comparison.Verdict;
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
        Shift.of(Sample.of(1, 2, 3, 4, 5, 6), Sample.of(10, 10, 10, 10, 10, 10), Better.HIGHER);
    // 2 of the 924 ways to deal 12 ranks are this far apart, and the 6th of 36 pairs ends the
    // interval.
    assertThat(shift.p()).isCloseTo(2.0 / 924, within(1e-12));
    assertThat(List.of(shift.low(), shift.high())).containsExactly(0.1, 0.6);
    assertThat(shift.ratio()).isCloseTo(Math.sqrt(0.3 * 0.4), within(1e-12));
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
    assertThat(doubled.shift().ratio()).isEqualTo(0.5);
    assertThat(doubled.verdict()).isEqualTo(Verdict.SLOWER);
  }

  @Test
  void equalValuesAreNoEvidence() {
    Sample flat = Sample.of(7, 7, 7, 7, 7, 7);
    assertThat(Shift.of(flat, flat, Better.HIGHER).p()).isEqualTo(1);
  }

  @Test
  void tiedValuesGetTheExactTest() {
    Sample base = Sample.of(1000, 1000, 1000, 1000, 1000, 1000);
    Sample changed = Sample.of(1000, 1200, 1200, 1200, 1200, 1200);
    Comparison comparison = alone(Shift.of(changed, base, Better.LOWER));
    // Of the 792 ways to deal the five high values, 6 give them all to one side, and 6 to the
    // other.
    assertThat(comparison.p()).isCloseTo(12.0 / 792, within(1e-12));
    assertThat(comparison.verdict()).isEqualTo(Verdict.SLOWER);
  }

  @Test
  void manyTiedValuesGetTheCorrectedTest() {
    Sample base = Sample.of(DoubleStream.generate(() -> 1000).limit(30));
    Sample changed = Sample.of(IntStream.range(0, 30).mapToDouble(i -> i < 8 ? 1200 : 1000));
    // Without the correction it would be 0.08.
    assertThat(Shift.of(changed, base, Better.LOWER).p()).isBetween(0.001, 0.01);
    assertThat(Shift.of(base, base, Better.LOWER).p()).isEqualTo(1);
  }

  @Test
  void holmMultipliesByTheCellsThatAreLeftAndNeverFalls() {
    List<Shift> shifts =
        Stream.of(0.04, 0.01, 0.03).map(p -> new Shift(0.5, 0.4, 0.6, p, 10, 10)).toList();
    List<Comparison> judged = Comparison.of(shifts, 5);
    assertThat(judged).extracting(Comparison::p).containsExactly(0.06, 0.03, 0.06);
    assertThat(judged)
        .extracting(Comparison::verdict)
        .containsExactly(Verdict.UNCLEAR, Verdict.SLOWER, Verdict.UNCLEAR);
  }

  @ParameterizedTest
  @CsvSource({"1, 6", "23, 6", "24, 7", "85, 7", "86, 8", "4618, 10", "4619, 11"})
  void moreCellsNeedMoreRuns(int cells, int runs) {
    assertThat(Comparison.leastRuns(cells)).isEqualTo(runs);
  }

  @Test
  void tooFewRunsOrNoPositiveFigureDecideNothing() {
    for (Sample changed :
        List.of(Sample.of(1, 2, 3, 4, 5), Sample.of(0, 1, 2, 3, 4, 5), Sample.of())) {
      Comparison comparison = alone(shift(changed));
      assertThat(comparison.verdict()).isEqualTo(Verdict.UNCLEAR);
      assertThat(comparison.decisive()).isFalse();
    }
    assertThat(Comparison.of(Collections.nCopies(24, shift(scaled(0.5))), 5))
        .noneMatch(Comparison::decisive);
  }
}
