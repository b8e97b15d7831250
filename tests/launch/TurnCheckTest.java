package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import lib.results.InMatch;
import lib.results.Run;
import lib.results.Status;
import lib.runner.build.store.Home;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.launch.Played;
import lib.runner.launch.TurnCheck;
import lib.runner.plan.Omissions;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Planner;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Plans;
import tests.support.Runs;
import tests.support.Sandbox;

/** Made-up rivals, of which one may care about being stopped. */
class TurnCheckTest {
  private static final String TWO = "--workloads spsc --impls virtual,platform";
  @TempDir Path classes;
  private final List<Run> stored = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private int matches;

  /** The rate of virtual, by whether it takes turns. At 0 it fails. That of platform is 100. */
  private ToDoubleFunction<Boolean> rate = inTurns -> 100;

  private List<Played> runsOf(Match match, boolean isAdded) {
    List<Played> runs = new ArrayList<>();
    matches++;
    boolean inTurns = match.turnLength().isPositive();
    for (Trial trial : match.trials()) {
      double its = trial.cell().impl().equals("virtual") ? rate.applyAsDouble(inTurns) : 100;
      var inMatch =
          new InMatch(match.number(), inTurns ? 50 : null, null, null, 1L, null, null, false);
      Status status = its > 0 ? Status.OK : Status.ERROR;
      runs.add(
          new Played(Runs.of(trial.cell(), match.round(), inMatch, status, Math.max(1, its)), ""));
    }
    return runs;
  }

  private void play(int rounds, boolean safe) throws Exception {
    Plan plan = Plans.on(Plans.BENCH.host(), safe ? TWO : TWO + " --classpath " + classes);
    var check = new TurnCheck(this::runsOf, plan, List.copyOf(stored));
    int wanted = stored.size() + 2 * rounds;
    while (stored.size() < wanted) {
      int round = stored.size() / 2 + 1;
      Match match = new Match(round, round, plan.trials(), plan.turnLengthOf(plan.trials()), 1);
      check.play(check.asDecided(match), false).stream()
          .flatMap(List::stream)
          .limit(wanted - stored.size())
          .forEach(played -> stored.add(played.run()));
    }
    notes.addAll(check.notes());
  }

  @Test
  void rivalsThatIgnoreTheClockKeepTheirTurnsForOneMoreMatch() throws Exception {
    play(2, false);
    play(1, false);
    assertThat(stored).hasSize(6).allMatch(run -> run.inMatch().slices() != null);
    assertThat(matches).isEqualTo(4);
    assertThat(notes).isEmpty();
  }

  @Test
  void noiseInOneMatchDoesNotCostTheTurns() throws Exception {
    rate = inTurns -> matches == 2 ? 60 : 100;
    play(3, false);
    assertThat(stored).hasSize(6).allMatch(run -> run.inMatch().slices() != null);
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
        .allMatch(run -> run.status() == Status.OK && run.inMatch().slices() == null);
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
  void theMatchesThatTheCheckPlayedInTheChosenWayAreSamples() throws Exception {
    rate = inTurns -> inTurns ? 240 : 100;
    play(3, false);
    assertThat(matches).isEqualTo(6);
  }

  @Test
  void aShippedScriptIsTrustedUntilItIsEdited(@TempDir Path folder) throws IOException {
    Sandbox copy = new Sandbox(folder).withCopyOf("lib/family", "lib/results", "workloads/channel");
    Home home = new Home(folder, Plans.BENCH.home().cache(), Plans.BENCH.home().jbang());
    Options options = Plans.options("--workloads spsc --impls virtual,jox");
    IOSupplier<List<String>> trusted =
        () ->
            new Planner(options, home, Discovery.in(home), Plans.BENCH.host())
                .plan(new Omissions(options)).trusted().stream().map(Implementation::name).toList();
    assertThat(trusted.get()).containsExactlyInAnyOrder("virtual", "jox");
    Files.writeString(
        copy.path("workloads/channel/jox.java"), "// A timer.\n", StandardOpenOption.APPEND);
    assertThat(trusted.get()).containsExactly("virtual");
  }

  @Test
  void whatIsVouchedForIsNotChecked() throws Exception {
    rate = inTurns -> inTurns ? 240 : 100;
    play(3, true);
    assertThat(matches).isEqualTo(3);
  }
}
