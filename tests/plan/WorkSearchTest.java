package tests.plan;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import lib.harness.Durations;
import lib.results.Format;
import lib.results.Run;
import lib.runner.measure.Progress;
import lib.runner.measure.Rounds;
import lib.runner.plan.Match;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

/** {@code work=auto}, where a message costs virtual a known time more than it costs go. */
class WorkSearchTest {
  private static final String PAIR = "--workloads spsc --impls virtual,go ";
  private static final String AUTO = PAIR + "--param work=auto --against go";

  @TempDir Path root;
  private final List<Run> runs = new ArrayList<>();

  private Plan plan(String flags) {
    return Plans.on(new FakeSystem(root).allowing("0-1").withGibAvailable(64).host(), flags);
  }

  /** Returns how many runs of virtual each amount of work got. */
  private Map<Long, Long> search(double extraNanos, String status) throws Exception {
    var quiet = new Progress(new PrintStream(OutputStream.nullOutputStream()), false);
    Rounds rounds = new Rounds(plan(AUTO), List.copyOf(runs), quiet, () -> 0);
    Random noise = new Random(1);
    for (Optional<Match> next = rounds.next(); next.isPresent(); next = rounds.next()) {
      assertThat(next.get().trials())
          .hasSize(2)
          .map(Trial::pass)
          .containsOnly(next.get().trials().getFirst().pass());
      for (Trial trial : next.get().trials()) {
        double nanos =
            trial.work().nanos("work") + (trial.cell().impl().equals("go") ? 0 : extraNanos);
        ObjectNode line = Format.JSON.valueToTree(trial.cell());
        line.put("status", status)
            .put("round", next.get().round())
            .put("match", next.get().number());
        line.put("ops", 1).put("wall_ns", nanos * (1 + 0.004 * noise.nextGaussian()));
        runs.add(Format.JSON.treeToValue(line, Run.class));
        rounds.add(runs.getLast());
      }
    }
    return runs.stream()
        .filter(run -> run.cell().impl().equals("virtual"))
        .collect(
            groupingBy(
                run -> Durations.parse(run.cell().params().get("work")).orElseThrow(),
                TreeMap::new,
                counting()));
  }

  @ParameterizedTest
  @CsvSource({"15, 100, 200", "60, 500, 1000", "250, 2000, 5000", "4000, 20000, 50000"})
  void itEndsWithIntervalsOnBothSidesOfTheAnswer(double extraNanos, long below, long above)
      throws Exception {
    Map<Long, Long> tried = search(extraNanos, "ok");
    assertThat(tried).containsEntry(below, 6L).containsEntry(above, 6L);
    assertThat(runs).hasSizeLessThanOrEqualTo(2 * 24);
    assertThat(search(extraNanos, "ok")).as("resumed").isEqualTo(tried);
  }

  @Test
  void itEndsWithNoLeadWithAnEndlessOneAndWithAFailure() throws Exception {
    assertThat(search(0, "ok")).containsEntry(50L, 6L);
    runs.clear();
    assertThat(search(1e6, "ok")).containsEntry(100_000L, 6L);
    runs.clear();
    assertThat(search(0, "error")).isEqualTo(Map.of(1000L, 1L));
  }

  @Test
  void aTimeIsOneCountOfStepsForAllAndStaysATimeInTheCell() {
    Plan plan = plan(PAIR + "--param work=0,5µs");
    String steps = Long.toString(Math.round(5000 / plan.stepNanos().orElseThrow()));
    assertThat(plan.trials())
        .map(
            trial ->
                trial.cell().params().get("work")
                    + " "
                    + trial.told().get("work")
                    + " "
                    + trial.pass().count("work"))
        .containsExactly(
            "null null 0",
            "null null 0",
            "5us %s %s".formatted(steps, steps),
            "5us %s %s".formatted(steps, steps));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --param work=auto                       | needs --against
          --param work=auto --against tokio       | needs tokio and another
          --param work=auto,1us --against go      | only one kind
          --param work=100,1us                    | only one kind
          --param work=2ms                        | a time up to 1ms
          """)
  void mistakesAreNamed(String flags, String message) {
    assertThatThrownBy(() -> plan(PAIR + flags)).hasMessageContaining(message);
  }
}
