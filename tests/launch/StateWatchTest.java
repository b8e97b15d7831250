package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import lib.results.Cell;
import lib.results.Gap;
import lib.runner.launch.StateWatch;
import lib.stats.MachineStates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A made-up machine whose gap follows a list, and then stays at its last value. */
class StateWatchTest {
  private static final Cell CELL = new Cell("spsc", "any", 1, 2, Map.of());
  private static final Duration HOUR = Duration.ofHours(1);

  private final MachineStates states = new MachineStates();

  private List<Gap> turns(int count, Duration patience, Integer... readings) throws Exception {
    Deque<Integer> left = new ArrayDeque<>(List.of(readings));
    var watch =
        new StateWatch(
            () -> OptionalInt.of(left.size() > 1 ? left.pop() : left.element()), states, patience);
    for (int turn = 0; turn < count; turn++) {
      watch.awaitUsualState(CELL);
      watch.turnEnded(CELL, HOUR);
    }
    return watch.gapsOf(CELL);
  }

  @Test
  void aSteadyMachineIsOnlyRecorded() throws Exception {
    assertThat(turns(3, HOUR, 50, 60, 70)).containsExactly(new Gap(60, 3 * 3_600_000, false));
    assertThat(states.otherShare()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"55, 240", "240, 55", "55, 28", "900, 2000"})
  void aTurnWaitsForWhicheverStateIsUsual(int usual, int other) throws Exception {
    assertThat(turns(2, HOUR, usual, other, other, usual))
        .extracting(gap -> (int) gap.ns(), Gap::putOff)
        .containsExactly(tuple(usual, false), tuple(other, true), tuple(usual, false));
    assertThat(states.otherNs()).isEqualTo(other);
    assertThat(states.otherShareOfTurns()).isZero();
  }

  @Test
  void aMatchWaitsOnlySoLongAndThenRecordsTheOtherState() throws Exception {
    states.add(new Gap(55, 100.0 * HOUR.toMillis(), false));
    List<Gap> gaps = turns(3, Duration.ofMillis(10), 240);
    assertThat(gaps).extracting(Gap::putOff).containsExactly(true, false);
    assertThat(gaps.getFirst().ms()).isBetween(10.0, 11.0);
    assertThat(states.otherShareOfTurns()).isBetween(0.02, 0.04);
  }

  @Test
  void aStateThatOutlastsTheFirstBecomesTheUsualOne() throws Exception {
    states.add(new Gap(240, 5, false));
    assertThat(turns(1, HOUR, 55).getLast()).isEqualTo(new Gap(55, 3_600_000, false));
  }

  @Test
  void withoutReadingsNothingWaits() throws Exception {
    var watch = new StateWatch(StateWatch.Probe.NONE, states, HOUR);
    watch.awaitUsualState(CELL);
    watch.turnEnded(CELL, HOUR);
    assertThat(watch.gapsOf(CELL)).isEmpty();
  }
}
