package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import lib.report.model.Units;
import org.junit.jupiter.api.Test;

class UnitsTest {
  @Test
  void threeDigitsAndAUnit() {
    assertThat(
            Stream.of(13_240_000.0, 5e6, 999_400.0, 999_600.0, 9.996, 0.0, Double.NaN)
                .map(Units::count))
        .containsExactly("13.2M", "5.00M", "999K", "1.00M", "10.0", "0", "");
    assertThat(Stream.of(140.0, 0.25, 1500.0, 7.2e12).map(Units::time))
        .containsExactly("140 ns", "0.250 ns", "1.50 µs", "7200 s");
    assertThat(Stream.of(2759.0, 1010.0, -48.0).map(Units::bytes))
        .containsExactly("2.69 KiB", "1010 B", "-48.0 B");
    assertThat(Stream.of(0.4251, 1234.0).map(Units::times)).containsExactly("0.425×", "1230×");
  }

  @Test
  void sizesAreNeverRounded() {
    assertThat(Stream.of(10_000L, 1_000_000L, 10_001L, 39L).map(Units::size))
        .containsExactly("10K", "1M", "10001", "39");
  }
}
