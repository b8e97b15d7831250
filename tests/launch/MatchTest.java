package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Slow;

/** Stubs that take turns, through the real supervisor. */
@Slow
class MatchTest {
  private Sandbox sandbox;

  @BeforeEach
  void create(@TempDir Path folder) {
    sandbox = new Sandbox(folder);
  }

  @Test
  void onlyOneRunsAtATimeAndTheOthersAreStopped() throws Exception {
    Map<String, Run> runs = Plans.playStubs(sandbox, 60, "turns", "turns2", "look-around");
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
    Map<String, Run> runs =
        Plans.playStubs(sandbox, 4, "turns", "crash", "crash-in-turn", "hang-in-turn");
    assertThat(runs.get("turns").status()).isEqualTo(Status.OK);
    assertThat(runs.get("turns").inMatch().slices()).isGreaterThan(1);
    assertThat(runs.get("crash-in-turn").reason()).isEqualTo("exit status 9");
    assertThat(runs.get("hang-in-turn").status()).isEqualTo(Status.TIMEOUT);
  }

  @Test
  void besideAProgramThatTakesNoTurnsAllRunUnbroken() throws Exception {
    Map<String, Run> runs = Plans.playStubs(sandbox, 60, "honest", "turns", "turns2");
    assertThat(runs.values()).allMatch(run -> run.status() == Status.OK);
    assertThat(runs.get("honest").inMatch().slices()).isNull();
    assertThat(sandbox.text("turns").lines().filter(line -> line.contains("begins")))
        .containsExactlyInAnyOrder("turns begins 200000", "turns2 begins 200000");
  }
}
