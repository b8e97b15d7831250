package tests.schedule;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import lib.results.Better;
import lib.results.Figure;
import lib.results.InMatch;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.Schedule;
import lib.stats.Comparison.Verdict;
import lib.stats.Entrant;
import lib.stats.Judge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.FakeSystem;
import tests.support.Plans;
import tests.support.Runs;

/**
 * A flag that reaches 200 cells, on a made-up machine with the noise and the costs of a real one.
 */
class ScreeningTest {
  private static final int CELLS = 200;

  private final SplittableRandom random = new SplittableRandom(49);
  @TempDir Path root;

  /** The runs of a gate in which the cell of size 1 is slower by this factor. */
  private List<Run> gate(String budget, double slowdown) {
    String sizes =
        IntStream.rangeClosed(1, CELLS).mapToObj(Integer::toString).collect(joining(","));
    Plan plan =
        Plans.on(
            new FakeSystem(root).allowing("0-1").withGibAvailable(64).host(),
            "--workloads spsc --impls virtual --variant v= --fail-on-regression 5 --threads 1"
                + " --seed 1 --budget "
                + budget
                + " --size "
                + sizes);
    long[] now = {0};
    Schedule schedule = new Schedule(plan, List.of(), () -> now[0]);
    for (var step = schedule.next(); step.isPresent(); step = schedule.next()) {
      for (Trial trial : step.get().match().trials()) {
        boolean isSlowed = trial.cell().size() == 1 && trial.implementation().change().isPresent();
        double rate = Math.exp(0.025 * random.nextGaussian()) / (isSlowed ? slowdown : 1);
        var inMatch =
            new InMatch(
                null, 1, null, null, trial.expectedDuration().toMillis(), null, null, false);
        schedule.add(step.get(), Runs.of(trial.cell(), 0, inMatch, Status.OK, rate));
        now[0] += trial.expectedDuration().toNanos();
      }
    }
    assertThat(Duration.ofNanos(now[0])).isLessThanOrEqualTo(plan.budget().orElseThrow());
    return schedule.runs();
  }

  private static Map<Long, Verdict> verdictsOf(List<Run> runs) {
    Map<Long, Judge.Sides> pairs = new TreeMap<>();
    Function<List<Run>, Entrant> entrant =
        own ->
            new Entrant(
                new Entrant.Criterion(Figure.RATE, Better.HIGHER, false),
                Entrant.Tasks.NATIVE,
                own);
    runs.stream()
        .collect(
            groupingBy(
                run -> run.cell().size(), partitioningBy(run -> run.cell().impl().endsWith("+v"))))
        .forEach(
            (size, sides) ->
                pairs.put(
                    size,
                    new Judge.Sides(
                        entrant.apply(sides.get(true)), entrant.apply(sides.get(false)))));
    Judge judge = Judge.of(5, List.copyOf(pairs.values()), 0);
    return pairs.keySet().stream()
        .collect(
            toMap(
                size -> size,
                size -> judge.compare(pairs.get(size).cell(), pairs.get(size).base()).verdict()));
  }

  @Test
  void allGetAFirstLookAndTheSlowOneIsConfirmedByFreshMatches() {
    List<Run> runs = gate("25m", 1.25);
    Map<Long, Verdict> verdicts = verdictsOf(runs);

    assertThat(verdicts).hasSize(CELLS).containsEntry(1L, Verdict.SLOWER);
    assertThat(verdicts.values()).containsOnlyOnce(Verdict.SLOWER).contains(Verdict.SCREENED);
    Map<Long, Long> fresh =
        runs.stream()
            .filter(run -> !run.inMatch().firstLook())
            .collect(groupingBy(run -> run.cell().size(), counting()));
    verdicts.forEach(
        (size, verdict) ->
            assertThat(verdict == Verdict.SCREENED).isEqualTo(fresh.getOrDefault(size, 0L) < 12));
  }

  @Test
  void withNoSlowdownNoneIsSlower() {
    assertThat(verdictsOf(gate("25m", 1)).values()).doesNotContain(Verdict.SLOWER);
  }
}
