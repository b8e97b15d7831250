package tests.schedule;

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
import lib.results.Figure;
import lib.results.InMatch;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Progress;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import lib.runner.schedule.Schedule;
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
class ScheduleTest {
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
  private Duration aRun = Duration.ofSeconds(2);
  private Duration now = Duration.ZERO;

  private Plan plan(String flags) throws Exception {
    return Plans.on(
        new FakeSystem(root).allowing(cpus).withGibAvailable(64).host(), flags + " --seed 1");
  }

  private Schedule complete(String flags) throws Exception {
    return complete(plan(flags));
  }

  private Schedule complete(Plan plan) throws Exception {
    var progress = new Progress(new PrintStream(printed, true, StandardCharsets.UTF_8), terminal);
    Schedule schedule = new Schedule(plan, List.copyOf(runs), () -> now.toNanos());
    for (Optional<Schedule.Step> next = schedule.next(); next.isPresent(); next = schedule.next()) {
      progress.starting(next.get(), "");
      for (Run run : play(next.get().match())) {
        runs.add(schedule.add(next.get(), run));
      }
    }
    progress.clear();
    return schedule;
  }

  private List<Run> play(Match match) {
    double speed = random.nextDouble(1, 3);
    List<Run> made = new ArrayList<>();

    for (Trial trial : match.trials()) {
      String impl = trial.cell().impl();
      double rate = speed * rates.getOrDefault(impl, 1.0) * Math.exp(noise * random.nextGaussian());
      var inMatch = new InMatch(null, 1, null, null, aRun.toMillis(), null, null, false);
      Status status = impl.equals("jox") ? ofJox : Status.OK;
      made.add(Runs.of(trial.cell(), match.round(), inMatch, status, rate));
      now = now.plus(aRun);
    }

    return made;
  }

  private long runsOf(String impl) {
    return runs.stream().filter(run -> run.cell().impl().equals(impl)).count();
  }

  @ParameterizedTest
  @CsvSource({"OK,4", "ERROR,4", "INVALID,4", "TIMEOUT,1", "SKIPPED,1"})
  void onlyTimedOutAndSkippedCellsAreNotTriedAgain(Status status, int tries) throws Exception {
    ofJox = status;
    complete(TWO + " --profile quick --reps 4");
    assertThat(runsOf("jox")).isEqualTo(tries);
    assertThat(runsOf("virtual")).isEqualTo(4);
  }

  @Test
  void earlierRunsAreNeitherRepeatedNorForgotten() throws Exception {
    ofJox = Status.TIMEOUT;
    complete(TWO + " --reps 1");
    ofJox = Status.OK;
    assertThat(complete(TWO + " --reps 3").runs()).anyMatch(run -> run.status() == Status.TIMEOUT);
    assertThat(runs.subList(2, runs.size()))
        .extracting(run -> run.cell().impl() + run.round() + " in " + run.inMatch().match())
        .containsExactly("virtual2 in 2", "virtual3 in 3");
  }

  @Test
  void aFarRivalLeavesAndTheCloseOnesGoOnToTheCap() throws Exception {
    noise = 0.15;
    rates.put("platform", 0.01);
    Schedule schedule = complete(THREE);
    assertThat(List.of(runsOf("platform"), runsOf("virtual"), runsOf("jox")))
        .containsExactly(6L, 12L, 12L);
    assertThat(schedule.shortfalls())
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
  @CsvSource({"500, true", "3000, false"})
  void fullGivesEveryCellSixRunsHoweverLongThatTakes(int millis, boolean inTime) throws Exception {
    cpus = "0,1";
    aRun = Duration.ofMillis(millis);
    Plan plan = plan("--profile full");
    complete(plan);
    assertThat(runs.stream().collect(groupingBy(Run::cell, counting())).values())
        .hasSameSizeAs(plan.trials())
        .allMatch(count -> count >= 6);
    assertThat(now.compareTo(Duration.ofMinutes(30)) <= 0).isEqualTo(inTime);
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
    Schedule schedule = complete(THREE + " --variant v= --budget 4m");
    assertThat(now).isBetween(Duration.ofSeconds(230), Duration.ofSeconds(240));
    assertThat(schedule.shortfalls())
        .singleElement()
        .asString()
        .contains("did not decide", " more");
  }

  @Test
  void aBudgetForLessThanARoundNamesWhatItLeftOut() throws Exception {
    Schedule schedule = complete(THREE + " --size 1k,2k --budget 10s");
    assertThat(now).isLessThanOrEqualTo(Duration.ofSeconds(10));
    assertThat(schedule.shortfalls().getFirst()).startsWith("--budget left no time for 3 cells: ");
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
