package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import lib.results.Pairing;
import lib.results.Run;
import lib.results.Status;
import lib.runner.host.Home;
import lib.runner.measure.Played;
import lib.runner.measure.TurnCheck;
import lib.runner.plan.Lineup;
import lib.runner.plan.Match;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Plans;
import tests.support.Runs;

/** Made-up rivals, of which one may care about being stopped. */
class TurnCheckTest {
  private final Plan plan =
      Plans.on(Plans.BENCH.host(), "--workloads spsc --impls virtual,platform");
  private final List<Run> stored = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private int matches;

  /** The rate of virtual, by whether it takes turns. At 0 it fails. That of platform is 100. */
  private ToDoubleFunction<Boolean> rate = inTurns -> 100;

  private List<Played> runsOf(Match match) {
    List<Played> runs = new ArrayList<>();
    matches++;
    boolean inTurns = match.turnLength().isPositive();
    for (Trial trial : match.trials()) {
      double its = trial.cell().impl().equals("virtual") ? rate.applyAsDouble(inTurns) : 100;
      var pairing = new Pairing(match.number(), inTurns ? 50 : null, null, null, 1L, null, null);
      Status status = its > 0 ? Status.OK : Status.ERROR;
      runs.add(
          new Played(Runs.of(trial.cell(), match.round(), pairing, status, Math.max(1, its)), ""));
    }
    return runs;
  }

  private void play(int rounds, boolean safe) throws Exception {
    var check = new TurnCheck(this::runsOf, _ -> safe, List.copyOf(stored), () -> 0);
    for (int i = 0; i < rounds; i++) {
      int round = stored.size() / 2 + 1;
      Match match = new Lineup(plan).of(round, plan.trials(), round).getFirst();
      check.play(check.asDecided(match)).forEach(played -> stored.add(played.run()));
    }
    notes.addAll(check.notes());
  }

  @Test
  void rivalsThatIgnoreTheClockKeepTheirTurnsForOneMoreMatch() throws Exception {
    play(2, false);
    play(1, false);
    assertThat(stored).hasSize(6).allMatch(run -> run.pairing().slices() != null);
    assertThat(matches).isEqualTo(4);
    assertThat(notes).isEmpty();
  }

  @Test
  void noiseInOneMatchDoesNotCostTheTurns() throws Exception {
    rate = inTurns -> matches == 2 ? 60 : 100;
    play(3, false);
    assertThat(stored).hasSize(6).allMatch(run -> run.pairing().slices() != null);
  }

  @ParameterizedTest
  @CsvSource({
    "240, figure of virtual was too high",
    "88, ratio of platform to virtual",
    "0, virtual failed"
  })
  void whatTurnsChangeRunsUnbrokenAlsoAfterAResume(double stopped, String why) throws Exception {
    rate = inTurns -> inTurns ? stopped : 100;
    play(2, false);
    int before = matches;
    play(1, false);
    assertThat(matches).isEqualTo(before + 1);
    assertThat(stored)
        .hasSize(6)
        .allMatch(run -> run.status() == Status.OK && run.pairing().slices() == null);
    assertThat(notes).singleElement().asString().contains("spsc", "ran unbroken", why);
  }

  @Test
  void aFailureThatFirstShowsInALaterOrderIsCheckedToo() throws Exception {
    rate = inTurns -> inTurns && matches > 2 ? 0 : 100;
    play(3, false);
    assertThat(stored).hasSize(6).allMatch(run -> run.status() == Status.OK);
    assertThat(notes).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aRareFaultIsNotLostWithTheChecksMatches(int failsIn) throws Exception {
    rate = inTurns -> matches == failsIn ? 0 : 100;
    play(2, false);
    assertThat(stored).hasSize(4).filteredOn(run -> run.status() == Status.ERROR).hasSize(1);
    assertThat(notes).isEmpty();
  }

  @Test
  void whatIsVouchedForIsNotChecked() throws Exception {
    rate = inTurns -> inTurns ? 240 : 100;
    play(3, true);
    assertThat(matches).isEqualTo(3);
  }

  @Test
  void theQuickProfileIsVouchedForButNotWithAUsersClasses(@TempDir Path classes) {
    Home home = Plans.BENCH.home();
    assertThat(Plans.on(Plans.BENCH.host(), "--impls virtual,platform,virtual-tuned").trials())
        .filteredOn(trial -> trial.ofCase().family().slice().isPositive())
        .allMatch(trial -> trial.isSafeInTurns(home));
    assertThat(
            Plans.on(
                    Plans.BENCH.host(),
                    "--workloads spsc --impls virtual --classpath",
                    "" + classes)
                .trials())
        .noneMatch(trial -> trial.isSafeInTurns(home));
  }
}
