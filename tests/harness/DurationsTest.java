package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import lib.harness.Durations;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
  @ParameterizedTest
  @CsvSource({
    "200us, 200us",
    "0.2 MS, 200us",
    "200µs, 200us",
    "200μs, 200us",
    "1_000ms, 1s",
    ".5s, 500ms",
    "0, 0s",
    "90s, 90s",
    "1h 30m, 5400s"
  })
  void aTimeHasOneSpelling(String typed, String spelled) {
    assertThat(Durations.format(Durations.parse(typed).orElseThrow())).isEqualTo(spelled);
  }

  @ParameterizedTest
  @ValueSource(strings = {"20", "1s1m", "-1s", "0.5ns", "999999999999s", "ms", ""})
  void whatIsAmbiguousOrOutOfRangeIsNoTime(String typed) {
    assertThat(Durations.parse(typed)).isEmpty();
  }
}
