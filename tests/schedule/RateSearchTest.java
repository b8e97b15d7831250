package tests.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiConsumer;
import lib.results.BadInput;
import lib.results.Format;
import lib.results.Run;
import lib.runner.Listings;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import lib.runner.schedule.Schedule;
import lib.stats.Load;
import org.apache.commons.io.function.IOFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

/** {@code rate=auto}, on a made-up service whose capacity is known. */
class RateSearchTest {
  private static final String AUTO =
      "--workloads service --impls virtual --param rate=auto --param pool=200 --param wait=20ms ";

  @TempDir Path root;
  private final List<Run> runs = new ArrayList<>();

  /** Changes what the made-up service gave. */
  private BiConsumer<Long, ObjectNode> tamper = (rate, line) -> {};

  private Plan plan(String flags) {
    return Plans.on(new FakeSystem(root).allowing("0-1").withGibAvailable(64).host(), flags);
  }

  /** Returns the rates that were tried. The first run at {@code stallsAt} has a long tail. */
  private List<Long> search(Plan plan, double capacity, double slotsAtCapacity, long stallsAt)
      throws Exception {
    List<Run> earlier = List.copyOf(runs);
    IOFunction<Match, Run> serve =
        match -> {
          Trial trial = match.trials().getFirst();
          long rate = trial.work().count("rate");
          boolean stalls =
              rate == stallsAt && runs.stream().noneMatch(run -> run.cell().equals(trial.cell()));
          ObjectNode line = Format.JSON.valueToTree(trial.cell());
          line.put("status", "ok")
              .put("round", match.round())
              .put("wall_ns", 3e9)
              .put("ops", 3 * rate);
          line.put("lat_p99_ns", rate > capacity || stalls ? 9e8 : 2e7)
              .put("background_pct", 0)
              .put("steal_pct", 0);
          line.putObject("metrics")
              .put("completed_per_s", Math.min(capacity, (double) rate))
              .put("slots_busy_pct", Math.min(100, slotsAtCapacity * rate / capacity));
          tamper.accept(rate, line);
          runs.add(Format.JSON.treeToValue(line, Run.class));
          return runs.getLast();
        };
    Schedule schedule = new Schedule(plan, earlier, () -> 0);
    for (Optional<Schedule.Step> next = schedule.next(); next.isPresent(); next = schedule.next()) {
      schedule.add(next.get(), serve.apply(next.get().match()));
    }
    return runs.stream().map(run -> Long.valueOf(run.cell().params().get("rate"))).toList();
  }

  @Test
  void whereTheCeilingHoldsAFewProbesFindIt() throws Exception {
    assertThat(search(plan(AUTO), 200 / 0.060, 100, 0))
        .containsExactly(3133L, 3333L, 3231L, 3333L, 3333L, 3231L, 3231L);
  }

  @Test
  void anyCapacityIsFoundToWithinFivePercent() throws Exception {
    Plan plan = plan(AUTO);
    for (double capacity : new Random(1).doubles(40, 2, 11).map(Math::exp).toArray()) {
      runs.clear();
      List<Long> tried = search(plan, capacity, 50, 0);
      long best = tried.stream().filter(rate -> rate <= capacity).max(Long::compare).orElseThrow();
      assertThat(capacity).isLessThan(Math.max(best + 1.0, best * 1.05));
      assertThat(tried.stream().distinct()).hasSizeLessThan(18);
      assertThat(tried).filteredOn(rate -> rate == best).hasSize(3);
    }
  }

  @Test
  void oneStallDoesNotEndItTooLowAndAHopelessTargetEndsIt() throws Exception {
    assertThat(search(plan(AUTO), 9000, 50, 3133)).anyMatch(rate -> rate > 8500 && rate <= 9000);
    runs.clear();
    assertThat(search(plan(AUTO), 0.5, 0, 0))
        .containsExactly(3133L, 1880L, 470L, 118L, 30L, 8L, 2L, 1L, 1L, 1L);
  }

  @ParameterizedTest
  @CsvSource({"0, 19e6", "40, 0"})
  void aSpoiledProbeIsMadeAgainAndDoesNotCount(double othersPct, double lagNanos) throws Exception {
    tamper =
        (rate, line) -> {
          if (runs.size() < 2) {
            line.put("lat_p99_ns", 9e8).put("background_pct", othersPct);
            line.withObjectProperty("metrics").put("lag_p99_ns", lagNanos);
          }
        };
    assertThat(search(plan(AUTO), 200 / 0.060, 100, 0))
        .startsWith(3133L, 3133L, 3133L, 3333L)
        .endsWith(3231L);
  }

  @Test
  void aMachineThatIsNeverQuietEndsTheSearchAndIsNotCalledTheServicesCpu() throws Exception {
    tamper =
        (rate, line) -> line.put("background_pct", 80).put("cpu_user_s", 0.6).put("cpu_sys_s", 0);
    long last =
        search(plan(AUTO), 777, 50, 0).stream()
            .filter(rate -> rate > 777)
            .min(Long::compare)
            .orElseThrow();
    assertThat(loadAt(last).made()).hasSize(5);
    assertThat(loadAt(last).cpusPct()).isEqualTo(10);
    assertThat(loadAt(last).limit()).isEqualTo(Load.Limit.UNKNOWN);
  }

  @Test
  void requestsThatThrowAreTheLimit() throws Exception {
    tamper =
        (rate, line) -> {
          if (rate > 777) {
            line.withObjectProperty("metrics")
                .put("threw", 0.6 * rate)
                .put("failed_pct", 20)
                .put("handlers_busy_pct", 99);
          }
        };
    assertThat(loadAt(search(plan(AUTO), 777, 50, 0).getFirst()).limit())
        .isEqualTo(Load.Limit.THROWING);
  }

  @Test
  void whereRunsDisagreeTheEndsOfTheRangeAreRepeatedToo() throws Exception {
    tamper =
        (rate, line) ->
            line.put(
                "lat_p99_ns",
                rate == 3231 && runs.size() == 6 ? 9e8 : line.get("lat_p99_ns").asDouble());
    search(plan(AUTO), 200 / 0.060, 100, 0);
    assertThat(loadAt(3231).meets()).isTrue();
    assertThat(loadAt(3231).alwaysMeets()).isFalse();
    assertThat(loadAt(3133).made()).hasSize(3);
  }

  private Load loadAt(long rate) {
    return new Load(
        runs.stream().filter(run -> run.cell().params().get("rate").equals("" + rate)).toList(),
        100_000_000);
  }

  @Test
  void aResumedSearchGoesOnWhereItWas() throws Exception {
    List<Long> whole = search(plan(AUTO), 777, 50, 0);
    runs.subList(3, runs.size()).clear();
    assertThat(search(plan(AUTO), 777, 50, 0)).isEqualTo(whole);
  }

  @Test
  void aDryRunGivesTheCeilingsAndWarnsOfARatePastOne() {
    String flags =
        "--workloads service --impls virtual,platform --param cpu=50us --param fanout=1 --param"
            + " pool=50 --param wait=20ms --param rate=2400,2550";
    assertThat(Listings.plan(plan(flags)))
        .contains("ceilings of virtual: downstream slots 2,500/s, CPU 40,000/s", "threads 9,975/s")
        .contains("rate=2550 is past the ceiling of 2,500/s (downstream slots)")
        .doesNotContain("rate=2400 is past");
    // The mean of a log-normal wait with these percentiles is 25.4 ms.
    assertThat(Listings.plan(plan(flags + " --param wait-p99=100ms"))).contains("slots 1,968/s");
  }

  @ParameterizedTest
  @CsvSource({
    "--param rate=500, not both",
    "--param wait-p99=5ms, less than wait",
    "--variant a= --fail-on-unclear, needs a number"
  })
  void whatCannotBeSearchedIsRefused(String more, String message) {
    assertThatThrownBy(() -> plan(AUTO + more))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
