package tests.plan;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import lib.results.Better;
import lib.results.Cell;
import lib.results.Figure;
import lib.results.Pairing;
import lib.results.Run;
import lib.results.Status;
import lib.runner.measure.Progress;
import lib.runner.measure.Rounds;
import lib.runner.plan.Match;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.stats.Looks;
import lib.stats.Sample;
import lib.stats.Shift;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;
import tests.support.Runs;

/** Whole result sets, on a made-up machine whose clock moves only while a run is made. */
class RoundsTest {
  private static final String TWO = "--workloads spsc --impls virtual,jox";
  private static final String THREE =
      "--profile quick --workloads spsc --impls virtual,jox,platform";

  @TempDir Path root;

  private final SplittableRandom random = new SplittableRandom(16);
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, Double> rates = new HashMap<>();
  private Status ofJox = Status.OK;
  private double noise = 0.01;
  private boolean terminal;
  private String cpus = "0";
  private final List<Trial> played = new ArrayList<>();
  private Duration aRun = Duration.ofSeconds(2);
  private Duration now = Duration.ZERO;

  private Plan plan(String flags) throws Exception {
    return Plans.on(
        new FakeSystem(root).allowing(cpus).withGibAvailable(64).host(), flags + " --seed 1");
  }

  private Rounds complete(String flags) throws Exception {
    return complete(plan(flags));
  }

  private Rounds complete(Plan plan) throws Exception {
    var progress = new Progress(new PrintStream(printed, true, StandardCharsets.UTF_8), terminal);
    Rounds rounds = new Rounds(plan, List.copyOf(runs), progress, () -> now.toNanos());
    for (Optional<Match> next = rounds.next(); next.isPresent(); next = rounds.next()) {
      play(next.get()).forEach(rounds::add);
    }
    return rounds;
  }

  private List<Run> play(Match match) {
    double speed = random.nextDouble(1, 3);
    List<Run> made = new ArrayList<>();
    played.addAll(match.trials());
    for (Trial trial : match.trials()) {
      String impl = trial.cell().impl();
      double rate = speed * rates.getOrDefault(impl, 1.0) * Math.exp(noise * random.nextGaussian());
      Looks looks = trial.looks().orElse(Looks.ONE);
      var pairing =
          new Pairing(match.number(), 1, looks.first(), looks.last(), aRun.toMillis(), null, null);
      Status status = impl.equals("jox") ? ofJox : Status.OK;
      made.add(Runs.of(trial.cell(), match.round(), pairing, status, rate));
      now = now.plus(aRun);
    }
    runs.addAll(made);
    return made;
  }

  private long runsOf(String impl) {
    return runs.stream().filter(run -> run.cell().impl().equals(impl)).count();
  }

  @ParameterizedTest
  @CsvSource({"OK,4,false", "ERROR,4,true", "INVALID,4,true", "TIMEOUT,1,true", "SKIPPED,1,false"})
  void onlyTimedOutAndSkippedCellsAreNotTriedAgain(Status status, int tries, boolean fails)
      throws Exception {
    ofJox = status;
    assertThat(complete(TWO + " --profile quick --reps 4").anyFailed()).isEqualTo(fails);
    assertThat(runsOf("jox")).isEqualTo(tries);
    assertThat(runsOf("virtual")).isEqualTo(4);
  }

  @Test
  void earlierRunsAreNeitherRepeatedNorForgotten() throws Exception {
    ofJox = Status.TIMEOUT;
    complete(TWO + " --reps 1");
    ofJox = Status.OK;
    assertThat(complete(TWO + " --reps 3").anyFailed()).isTrue();
    assertThat(runs.subList(2, runs.size()))
        .extracting(run -> run.cell().impl() + run.round() + " in " + run.pairing().match())
        .containsExactly("virtual2 in 2", "virtual3 in 3");
  }

  @Test
  void aFarRivalLeavesAndTheCloseOnesGoOnToTheCap() throws Exception {
    noise = 0.15;
    rates.put("platform", 0.01);
    Rounds rounds = complete(THREE);
    assertThat(List.of(runsOf("platform"), runsOf("virtual"), runsOf("jox")))
        .containsExactly(6L, 12L, 12L);
    assertThat(rounds.shortfalls())
        .singleElement()
        .asString()
        .contains("1 pair: spsc ", "jox", "virtual");
  }

  @Test
  void whereTimeIsShortAFarRivalGetsThreeRuns() throws Exception {
    noise = 0.15;
    aRun = Duration.ofMinutes(1);
    rates.putAll(Map.of("platform", 0.01, "jox", 100.0));
    assertThat(complete(THREE + " --size 1k,2k,3k").shortfalls()).isEmpty();
    assertThat(now).isLessThanOrEqualTo(aRun.multipliedBy(9 * 4));
    assertThat(runs).filteredOn(run -> run.round() <= 3).hasSize(9 * 3);
  }

  @ParameterizedTest
  @CsvSource({"500, true, 0", "1100, true, 1", "3000, false, 1"})
  void fullGivesSixRunsOnAllCpusFirstAndSweepsWholeCasesInTheTimeLeft(
      int millis, boolean inTime, int notes) throws Exception {
    cpus = "0,1";
    aRun = Duration.ofMillis(millis);
    Rounds rounds = complete("--profile full");
    Map<Cell, Long> counts = runs.stream().collect(groupingBy(Run::cell, counting()));
    counts.forEach(
        (cell, count) -> assertThat(count).isGreaterThanOrEqualTo(cell.threads() == 2 ? 6 : 3));
    assertThat(rounds.notSwept())
        .noneMatch(
            cell -> counts.keySet().stream().anyMatch(other -> other.on("").equals(cell.on(""))));
    assertThat(counts.keySet().stream().anyMatch(cell -> cell.threads() == 1)).isEqualTo(inTime);
    assertThat(now.compareTo(Duration.ofMinutes(30)) <= 0).isEqualTo(inTime);
    assertThat(rounds.shortfalls())
        .filteredOn(note -> note.contains("fewer threads"))
        .hasSize(notes);
  }

  @Test
  void onlyASlowRivalGetsShorterPassesAndOnlyAfterItsFirstRun() throws Exception {
    rates.putAll(Map.of("virtual", 1000.0, "jox", 1.0));
    complete(TWO + " --reps 3");
    assertThat(played.stream().map(trial -> trial.cell().impl() + " " + trial.pass().size()))
        .containsExactlyInAnyOrder(
            "virtual 1000000",
            "virtual 1000000",
            "virtual 1000000",
            "jox 1000000",
            "jox 125000",
            "jox 125000");
  }

  @Test
  void rivalsWithinTheThresholdStopToo() throws Exception {
    assertThat(complete(THREE).shortfalls()).isEmpty();
    assertThat(runs).hasSize(3 * 6);
  }

  @ParameterizedTest
  @CsvSource({"quick, 6", "full, 10"})
  void aCellWithNoRivalGetsTheProfilesRuns(String profile, int count) throws Exception {
    aRun = Duration.ofHours(1);
    complete("--workloads spsc --impls virtual --profile " + profile);
    assertThat(runs).hasSize(count);
  }

  @Test
  void aVariantIsMeasuredUntilItHasAVerdict() throws Exception {
    noise = 0.025;
    aRun = Duration.ofMinutes(1);
    assertThat(
            complete("--profile quick --workloads spsc --impls virtual --variant v=").shortfalls())
        .isEmpty();
    assertThat(runsOf("virtual+v")).isEqualTo(runsOf("virtual")).isBetween(7L, 19L);
  }

  /** Here the results so far decide who gets the last runs, which the test must not profit from. */
  @Test
  void sharingOutShortTimeRaisesFewFalseAlarms() throws Exception {
    noise = 0.1;
    Plan plan = plan(THREE + " --size 1k,2k,3k --budget 140s");
    int pairs = 0;
    int alarms = 0;
    for (int set = 0; set < 150; set++) {
      runs.clear();
      complete(plan);
      for (List<Run> rivals :
          runs.stream().collect(groupingBy(run -> run.cell().size())).values()) {
        List<Sample> samples =
            rivals.stream().collect(groupingBy(run -> run.cell().impl())).values().stream()
                .map(cell -> Sample.of(cell, Figure.RATE::in))
                .toList();
        for (int one = 0; one < samples.size(); one++) {
          Shift shift = Shift.of(samples.get(one), samples.get((one + 1) % 3), Better.HIGHER);
          alarms += shift.p() <= Shift.LEVEL ? 1 : 0;
          pairs++;
        }
      }
    }
    assertThat((double) alarms / pairs).isBetween(0.01, 0.05);
  }

  @Test
  void aBudgetIsKeptAndSaysWhatIsOpen() throws Exception {
    noise = 0.3;
    Rounds rounds = complete(THREE + " --variant v= --budget 2m");
    assertThat(now).isBetween(Duration.ofSeconds(110), Duration.ofSeconds(120));
    assertThat(rounds.shortfalls()).singleElement().asString().contains("did not decide", " more");
  }

  @Test
  void aBudgetForLessThanARoundNamesWhatItLeftOut() throws Exception {
    Rounds rounds = complete(THREE + " --size 1k,2k --budget 10s");
    assertThat(now).isLessThanOrEqualTo(Duration.ofSeconds(10));
    assertThat(rounds.shortfalls().getFirst()).startsWith("--budget left no time for 3 cells: ");
  }

  @Test
  void aResumedRunHasOnlyWhatIsLeftOfItsBudget() throws Exception {
    noise = 0.3;
    complete(THREE + " --budget 1m");
    runs.subList(13, runs.size()).clear();
    complete(THREE + " --budget 1m");
    // The budget holds 30 runs, and the time of one is too short for a match.
    assertThat(runs.size()).isBetween(29, 30);
    assertThat(runs).extracting(run -> run.cell().impl() + run.round()).doesNotHaveDuplicates();
  }

  @Test
  void aLogGetsAPlainLineForEachMatch() throws Exception {
    complete(TWO + " --reps 3");
    assertThat(printed.toString(StandardCharsets.UTF_8).lines())
        .hasSize(3)
        .allMatch(line -> line.matches("[135]/6, \\d+ s left: spsc 2 rivals [ -~]+"));
  }

  @Test
  void aTerminalGetsOneBarThatIsErasedAtTheEnd() throws Exception {
    terminal = true;
    complete(TWO + " --reps 4");
    assertThat(printed.toString(StandardCharsets.UTF_8))
        .contains("[########........] 5/8, ")
        .doesNotContain("\n")
        .endsWith("\r\033[K");
  }
}
