package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.launch.Extras;
import lib.runner.launch.Launcher;
import lib.runner.launch.MatchRunner;
import lib.runner.plan.Plan;
import lib.runner.schedule.Match;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Slow;
import tests.support.Waiting;

/** Stubs that take turns, through the real supervisor. */
@Slow
class MatchTest {
  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  private Map<String, Run> play(int timeoutSeconds, String... behaviours) throws Exception {
    Bench bench = Plans.BENCH;
    String flags =
        "--profile quick --workloads spsc --size 1000 --impls " + String.join(",", behaviours);
    String[] externals =
        Stream.of(behaviours).map(one -> "--external=" + sandbox.stub(one)).toArray(String[]::new);
    Plan plan = Plans.on(bench.host(), flags, externals);
    Launcher launcher = Plans.launcher(plan, Duration.ofSeconds(timeoutSeconds));
    Map<String, Run> runs = new TreeMap<>();
    new MatchRunner(launcher, "set", List.of())
        .play(new Match(7, 1, plan.trials(), plan.turnLengthOf(plan.trials()), 1), Extras.NONE)
        .forEach(played -> runs.put(played.run().cell().impl(), played.run()));
    Waiting.untilGone(sandbox.stubProcesses());
    return runs;
  }

  @Test
  void onlyOneRunsAtATimeAndTheOthersAreStopped() throws Exception {
    Map<String, Run> runs = play(60, "turns", "turns2", "look-around");
    assertThat(runs.values())
        .hasSize(3)
        .allMatch(run -> run.status() == Status.OK && run.inMatch().match() == 7);
    List<String> log = sandbox.text("turns").lines().toList();
    List<String> order = new ArrayList<>();
    for (int i = 0; i < log.size(); i += 2) {
      String name = log.get(i).split(" ", 2)[0];
      assertThat(log.get(i + 1)).isEqualTo(name + " ends");
      order.add(name);
    }
    runs.forEach(
        (name, run) ->
            assertThat(order)
                .filteredOn(name::equals)
                .hasSize(run.inMatch().slices())
                .hasSizeGreaterThan(1));
    assertThat(sandbox.text("states").lines()).allMatch(states -> states.endsWith("TT"));
  }

  @Test
  void aCrashOrAHangCostsOnlyItsOwnSampleAndWaitingIsNoTimeout() throws Exception {
    Map<String, Run> runs = play(4, "turns", "crash", "crash-in-turn", "hang-in-turn");
    assertThat(runs.get("turns").status()).isEqualTo(Status.OK);
    assertThat(runs.get("turns").inMatch().slices()).isGreaterThan(1);
    assertThat(runs.get("crash-in-turn").reason()).isEqualTo("exit status 9");
    assertThat(runs.get("hang-in-turn").status()).isEqualTo(Status.TIMEOUT);
  }

  @Test
  void besideAProgramThatTakesNoTurnsAllRunUnbroken() throws Exception {
    Map<String, Run> runs = play(60, "honest", "turns", "turns2");
    assertThat(runs.values()).allMatch(run -> run.status() == Status.OK);
    assertThat(runs.get("honest").inMatch().slices()).isNull();
    assertThat(sandbox.text("turns").lines().filter(line -> line.contains("begins")))
        .containsExactlyInAnyOrder("turns begins 300000", "turns2 begins 300000");
  }
}
