package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import lib.harness.Counts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CountsTest {
  @ParameterizedTest
  @CsvSource({"0,0", "1_000,1000", "10k,10000", "10K,10000", "' 1M ',1000000", "1.5m,1500000"})
  void readsNumbersAsPeopleTypeThem(String text, long number) {
    assertThat(Counts.parse(text)).hasValue(number);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "k", "-1", "1.000", "1.0005k", "1e6", "9999999999G", "ten"})
  void refusesWhatIsNoClearWholeNumber(String text) {
    assertThat(Counts.parse(text)).isEmpty();
  }
}
