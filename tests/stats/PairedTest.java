package tests.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Pairing;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Comparison.Verdict;
import lib.stats.Looks;
import lib.stats.Paired;
import lib.stats.Sample;
import lib.stats.Shift;
import lib.stats.Standing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.Runs;

/** Cells that shared matches. */
class PairedTest {
  /** A machine whose speed changes fourfold from match to match. */
  private static final double[] DRIFT = {100, 400, 150, 300, 120, 250};

  private static Sample beside(int mostRuns, double... ratios) {
    return Runs.inMatches(
        mostRuns,
        IntStream.range(0, ratios.length).mapToDouble(i -> DRIFT[i] * ratios[i]).toArray());
  }

  private static Shift shift(int mostRuns, double... ratios) {
    return Shift.of(beside(mostRuns, ratios), Runs.inMatches(mostRuns, DRIFT), Better.HIGHER);
  }

  @Test
  void theFiguresAreStudentsOnTheLogarithms() {
    double[] ratios = Arrays.stream(new double[] {0.1, 0.2, 0.3, 0.4}).map(Math::exp).toArray();
    Shift shift = shift(0, ratios);
    // The mean is 0.25 and its error 0.06455. With 3 degrees of freedom, 95% lie within 3.1824.
    assertThat(Math.log(shift.ratio())).isCloseTo(0.25, within(1e-9));
    assertThat(Math.log(shift.high())).isCloseTo(0.25 + 3.1824 * 0.06455, within(1e-4));
    assertThat(shift.p()).isCloseTo(0.0305, within(1e-4));
    assertThat(shift.runs()).isEqualTo(4);
  }

  @Test
  void driftHidesNothingWithinMatches() {
    Sample slower = beside(0, 0.9, 0.89, 0.91, 0.9, 0.88, 0.92);
    Sample base = Runs.inMatches(0, DRIFT);
    assertThat(Standing.of(List.of(slower, base), Better.HIGHER))
        .containsExactly(Standing.BEHIND, Standing.WINNER);
    assertThat(Standing.of(List.of(Sample.of(slower.values()), base), Better.HIGHER))
        .containsOnly(Standing.TIED);
  }

  @Test
  void theChanceToStopEarlyCostsTheAnswerAFifthOfItsLevel() {
    double[] ratios = {0.9, 0.8, 0.85, 0.95, 0.9, 0.88};
    assertThat(shift(40, ratios).p()).isCloseTo(shift(0, ratios).p() / 0.8, within(1e-12));
    assertThat(shift(40, ratios).low()).isLessThan(shift(0, ratios).low());
  }

  @Test
  void stoppingTakesMoreEvidenceTheMoreLooksThereAre() {
    double[] ratios = {0.9, 0.8, 0.85, 0.95, 0.9, 0.88};
    assertThat(shift(12, ratios).early().low()).isLessThan(shift(12, ratios).low());
    assertThat(shift(40, ratios).early().low()).isLessThan(shift(12, ratios).early().low());
    assertThat(shift(0, ratios).early().p()).isEqualTo(shift(0, ratios).p());
  }

  @Test
  void fewMatchesCanShowADifferenceButNotItsAbsence() {
    assertThat(shift(12, 0.5, 0.5).isTested()).isFalse();
    assertThat(shift(12, 0.5, 0.5, 0.5).p()).isEqualTo(2.0 / 64);
    assertThat(shift(12, 1, 1, 1, 1, 1).isWithin(5)).isFalse();
    assertThat(shift(12, 1, 1, 1, 1, 1, 1).isWithin(5)).isTrue();
  }

  @Test
  void aRivalInTwoPartsOfASplitMatchIsComparedWithinTheSharedPart() {
    Cell cell = new Cell("spsc", "any", 1, 1, Map.of());
    List<Run> common =
        IntStream.range(0, 6)
            .mapToObj(
                i ->
                    Runs.of(
                        cell,
                        1 + i / 2,
                        new Pairing(i, 1, null, null, 1L),
                        Status.OK,
                        i % 2 == 0 ? 7 : 100))
            .toList();
    List<Run> other =
        IntStream.range(0, 3)
            .mapToObj(
                i -> Runs.of(cell, 1 + i, new Pairing(2 * i + 1, 1, null, null, 1L), Status.OK, 50))
            .toList();
    Shift shift =
        Shift.of(
            Sample.of(other, Figure.RATE::in), Sample.of(common, Figure.RATE::in), Better.HIGHER);
    assertThat(shift.ratio()).isCloseTo(0.5, within(1e-9));
    assertThat(shift.runs()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({"12, LOG_NORMAL", "40, LOG_NORMAL", "16, STALLS", "16, TWO_MODES"})
  void checkingAfterEveryMatchRaisesFewFalseAlarms(int mostRuns, SimulationTest.Noise noise) {
    SplittableRandom random = new SplittableRandom(16);
    int tries = 1000;
    int alarms = 0;
    int alarmsOfAnOrdinaryTest = 0;
    for (int trial = 0; trial < tries; trial++) {
      double[] ratios =
          random.doubles(mostRuns).map(_ -> noise.draw(random) / noise.draw(random)).toArray();
      alarms += endsSignificant(ratios, mostRuns) ? 1 : 0;
      alarmsOfAnOrdinaryTest += endsSignificant(ratios, 0) ? 1 : 0;
    }
    assertThat((double) alarms / tries).isBetween(0.001, 0.05);
    assertThat((double) alarmsOfAnOrdinaryTest / tries).isGreaterThan(0.08);
  }

  @Test
  void anUnclearPairSaysHowManyMatchesWouldDecide() {
    Comparison unclear =
        Comparison.of(List.of(shift(40, 0.78, 1.06, 0.83, 0.98, 0.9, 0.92)), 5).getFirst();
    assertThat(unclear.verdict()).isEqualTo(Verdict.UNCLEAR);
    assertThat(unclear.runsNeeded()).isBetween(7.0, 12.0);
  }

  private static boolean endsSignificant(double[] ratios, int mostRuns) {
    return IntStream.rangeClosed(3, ratios.length)
        .mapToObj(n -> Paired.of(Arrays.copyOf(ratios, n), new Looks(3, mostRuns)))
        .map(Shift::withinMatches)
        .anyMatch(
            shift -> (shift.runs() < ratios.length ? shift.early() : shift).p() <= Shift.LEVEL);
  }
}
