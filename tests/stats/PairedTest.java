package tests.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.InMatch;
import lib.results.Run;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Comparison.Verdict;
import lib.stats.Entrant;
import lib.stats.Judge;
import lib.stats.Looks;
import lib.stats.Sample;
import lib.stats.Shift;
import lib.stats.Standing;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tests.support.Runs;

/** Cells that shared matches. */
class PairedTest {
  /** A machine whose speed changes fourfold from match to match. */
  private static final double[] DRIFT = {100, 400, 150, 300, 120, 250};

  private static final double[] CLEAR = {0.9, 0.8, 0.85, 0.95, 0.9, 0.88};

  private final SplittableRandom random = new SplittableRandom(16);

  private static Entrant beside(int mostRuns, double... ratios) {
    return Runs.inMatches(
        mostRuns,
        IntStream.range(0, ratios.length).mapToDouble(i -> DRIFT[i] * ratios[i]).toArray());
  }

  private static Comparison judged(Judge judge, int mostRuns, double... ratios) {
    return judge.compare(beside(mostRuns, ratios), Runs.inMatches(mostRuns, DRIFT)).comparison();
  }

  private static Comparison judged(int mostRuns, double... ratios) {
    return judged(Judge.of(5, List.of(), 0), mostRuns, ratios);
  }

  private static Comparison ofLogs(double[] logs, Looks looks) {
    return Comparison.of(List.of(Shift.withinMatches(logs, looks)), 5).getFirst();
  }

  @Test
  void theFiguresAreWilcoxonsOnTheLogarithms() {
    // The example of R's wilcox.test, whose two-sided p is 0.03906.
    double[] gains = {0.952, -0.147, 1.022, 0.43, 0.62, 0.59, 0.49, -0.08, 0.01};
    Shift shift = Shift.withinMatches(gains, Looks.ONE);
    assertThat(shift.p()).isCloseTo(20.0 / 512, within(1e-9));
    assertThat(Math.log(shift.ratio())).isCloseTo(0.46, within(1e-9));
    assertThat(Math.log(shift.low())).isCloseTo(0.01, within(1e-9));
    assertThat(Math.log(shift.high())).isCloseTo(0.786, within(1e-9));
  }

  @Test
  void driftHidesNothingWithinMatches() {
    Entrant slower = beside(0, 0.9, 0.89, 0.91, 0.9, 0.88, 0.92);
    Entrant base = Runs.inMatches(0, DRIFT);
    Judge judge = Judge.of(5, List.of(), 0);
    assertThat(Standing.of(List.of(slower, base), judge))
        .containsExactly(Standing.BEHIND, Standing.WINNER);
    Entrant apart = Runs.apart(Better.HIGHER, slower.sample(Figure.RATE).values().toArray());
    assertThat(Standing.of(List.of(apart, base), judge)).containsOnly(Standing.TIED);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 0.0125, SLOWER", "0.5, 20, SLOWER", "1, 0.025, UNCLEAR", "1, 40, UNCLEAR"})
  void oneStallNeitherHidesNorInventsARegression(double usual, double stalled, Verdict verdict) {
    Comparison comparison = judged(20, stalled, usual, usual, usual, usual, usual);
    assertThat(comparison.verdict()).isEqualTo(verdict);
    assertThat(comparison.shift().ratio()).isCloseTo(usual, within(1e-9));
  }

  @Test
  void worseEvidenceNeverGivesAMilderVerdict() {
    int slower = 0;
    for (int trial = 0; trial < 3000; trial++) {
      double truth = random.nextDouble(-0.5, 0.1);
      double noise = random.nextDouble(0.01, 0.3);
      double[] logs =
          random
              .doubles(random.nextInt(3, 15))
              .map(_ -> random.nextGaussian(truth, noise))
              .toArray();
      Comparison before = ofLogs(logs, new Looks(3, 20));
      logs[random.nextInt(logs.length)] -= random.nextExponential();
      Comparison after = ofLogs(logs, new Looks(3, 20));

      assertThat(after.shift().ratio())
          .isLessThanOrEqualTo(before.shift().ratio())
          .isBetween(after.shift().low(), after.shift().high());
      assertThat(after.shift().high()).isLessThanOrEqualTo(before.shift().high());
      assertThat(after.p() <= Shift.LEVEL)
          .isEqualTo(after.shift().high() < 1 || after.shift().low() > 1);
      if (before.verdict() == Verdict.SLOWER) {
        assertThat(after.verdict()).isEqualTo(Verdict.SLOWER);
        slower++;
      }
    }
    assertThat(slower).isGreaterThan(1000);
  }

  @Test
  void theChanceToStopEarlyCostsTheAnswerAFifthOfItsLevel() {
    assertThat(judged(40, CLEAR).p()).isCloseTo(judged(0, CLEAR).p() / 0.8, within(1e-12));
    assertThat(judged(12, 0.5, 0.5, 0.5).p()).isCloseTo(2.0 / 64 / 0.8, within(1e-12));
  }

  @Test
  void stoppingTakesMoreEvidenceTheMoreLooksThereAre() {
    Judge toStop = Judge.toStop(5, List.of(), 0);
    assertThat(judged(toStop, 12, CLEAR).p())
        .isGreaterThan(judged(12, CLEAR).p())
        .isLessThan(judged(toStop, 40, CLEAR).p());
    assertThat(judged(toStop, 0, CLEAR).p()).isEqualTo(judged(0, CLEAR).p());
  }

  @Test
  void fewMatchesCanShowALargeDifferenceButNotItsAbsence() {
    assertThat(judged(12, 0.5, 0.5).shift().isTested()).isFalse();
    assertThat(judged(12, 0.8, 0.8, 0.8).verdict()).isEqualTo(Verdict.SLOWER);
    assertThat(judged(12, 0.9, 0.9, 0.9).verdict()).isEqualTo(Verdict.UNCLEAR);
    assertThat(judged(12, 1, 1, 1, 1, 1).verdict()).isEqualTo(Verdict.UNCLEAR);
    assertThat(judged(12, 1, 1, 1, 1, 1, 1).verdict()).isEqualTo(Verdict.SAME);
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
                        new InMatch(i, 1, null, null, 1L, null, null, false),
                        Status.OK,
                        i % 2 == 0 ? 7 : 100))
            .toList();
    List<Run> other =
        IntStream.range(0, 3)
            .mapToObj(
                i ->
                    Runs.of(
                        cell,
                        1 + i,
                        new InMatch(2 * i + 1, 1, null, null, 1L, null, null, false),
                        Status.OK,
                        50))
            .toList();
    Shift shift =
        Shift.of(
            Sample.of(other, Figure.RATE::in), Sample.of(common, Figure.RATE::in), Better.HIGHER);
    assertThat(shift.ratio()).isCloseTo(0.5, within(1e-9));
    assertThat(shift.runs()).isEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource(SimulationTest.Noise.class)
  void checkingAfterEveryMatchRaisesFewFalseAlarms(SimulationTest.Noise noise) {
    long alarms =
        IntStream.of(4, 6, 9, 12, 20)
            .boxed()
            .flatMap(last -> Stream.generate(() -> endOf(draw(last, 1, noise), 3)).limit(1000))
            .filter(end -> end.p() <= Shift.LEVEL)
            .count();
    assertThat(alarms / 5000.0).isBetween(0.01, 0.05);
  }

  @ParameterizedTest
  @CsvSource({
    "QUIET, 0.952, SAME, 0, 80",
    "LOG_NORMAL, 0.9, SAME, 0, 5",
    "LOG_NORMAL, 0.9, SLOWER, 900, 1000",
    "QUIET, 1, SAME, 990, 1000"
  })
  void aGateFindsWhatIsThere(
      SimulationTest.Noise noise, double truth, Verdict verdict, long least, long most) {
    assertThat(
            Stream.generate(() -> endOf(draw(20, truth, noise), 6))
                .limit(1000)
                .filter(end -> end.verdict() == verdict)
                .count())
        .isBetween(least, most);
  }

  @Test
  void anUnclearPairSaysHowManyMatchesWouldDecide() {
    Comparison unclear = judged(40, 0.78, 1.06, 0.83, 0.98, 0.9, 0.92);
    assertThat(unclear.verdict()).isEqualTo(Verdict.UNCLEAR);
    assertThat(unclear.runsNeeded()).isBetween(7.0, 15.0);
  }

  private double[] draw(int matches, double truth, SimulationTest.Noise noise) {
    return random
        .doubles(matches)
        .map(_ -> Math.log(truth * noise.draw(random) / noise.draw(random)))
        .toArray();
  }

  /** The verdict on the matches that are played before measuring stops. */
  private static Comparison endOf(double[] logs, int first) {
    int played = first;
    while (played < logs.length
        && ofLogs(Arrays.copyOf(logs, played), new Looks(first, logs.length, true)).verdict()
            == Verdict.UNCLEAR) {
      played++;
    }
    return ofLogs(Arrays.copyOf(logs, played), new Looks(first, logs.length));
  }
}
