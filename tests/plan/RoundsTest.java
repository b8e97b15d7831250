package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Progress;
import lib.runner.Rounds;
import lib.runner.host.Host;
import lib.runner.plan.Plan;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

class RoundsTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final List<String> executed = new ArrayList<>();
  private List<Plan.Step> schedule;

  @BeforeEach
  void plan(@TempDir Path root) {
    Host host = new FakeSystem(root).allowing("0").withGibAvailable(8).host();
    schedule = Plans.on(host, "--workloads spsc --impls virtual,jox --reps 3").schedule();
  }

  private static Run ended(Plan.Step step, Status status) {
    return new Run(
        1,
        "set",
        step.round(),
        step.trial().cell(),
        null,
        status,
        "why",
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  private Rounds complete(List<Run> earlier, Status ofJox, boolean terminal) throws Exception {
    Rounds rounds = new Rounds(earlier);
    Rounds.Executor fake =
        step -> {
          String impl = step.trial().cell().impl();
          executed.add(impl + step.round());
          return ended(step, impl.equals("jox") ? ofJox : Status.OK);
        };
    rounds.complete(
        schedule,
        fake,
        new Progress(new PrintStream(printed, true, StandardCharsets.UTF_8), terminal));
    return rounds;
  }

  @ParameterizedTest
  @CsvSource({"OK,3,false", "ERROR,3,true", "INVALID,3,true", "TIMEOUT,1,true", "SKIPPED,1,false"})
  void onlyTimedOutAndSkippedCellsAreNotTriedAgain(Status status, int tries, boolean fails)
      throws Exception {
    assertThat(complete(List.of(), status, false).anyFailed()).isEqualTo(fails);
    assertThat(executed).filteredOn(run -> run.startsWith("jox")).hasSize(tries);
    assertThat(executed).contains("virtual1", "virtual2", "virtual3");
  }

  @Test
  void earlierRunsAreNeitherRepeatedNorForgotten() throws Exception {
    List<Run> earlier =
        schedule.subList(0, 2).stream()
            .map(
                step ->
                    ended(
                        step,
                        step.trial().cell().impl().equals("jox") ? Status.TIMEOUT : Status.OK))
            .toList();
    assertThat(complete(earlier, Status.OK, false).anyFailed()).isTrue();
    assertThat(executed).containsExactly("virtual2", "virtual3");
  }

  @Test
  void aLogGetsPlainLines() throws Exception {
    complete(List.of(), Status.OK, false);
    assertThat(printed.toString(StandardCharsets.UTF_8).lines())
        .hasSize(6)
        .allMatch(line -> line.matches("[1-6]/6, \\d+ s left: spsc [ -~]+"));
  }

  @Test
  void aTerminalGetsOneBarThatIsErasedAtTheEnd() throws Exception {
    complete(List.of(), Status.OK, true);
    assertThat(printed.toString(StandardCharsets.UTF_8))
        .contains("[########........] 4/6, ")
        .doesNotContain("\n")
        .endsWith("\r\033[K");
  }
}
