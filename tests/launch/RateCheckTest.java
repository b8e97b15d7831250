package tests.launch;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import lib.runner.launch.Checker;
import lib.runner.launch.NoSample;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RateCheckTest {
  @ParameterizedTest
  @CsvSource({"1000000, 126, 1", "1000000, 126, 128", "50000, 0, 2", "1000000000, 126000, 2"})
  void aRemovedLoopIsInvalid(long ops, long nanos, int threads) {
    // One stalled pass does not excuse it.
    long[] passes = {nanos, 50_000_000, nanos};
    assertThatThrownBy(() -> Checker.checkRate(ops, passes, threads))
        .isInstanceOf(NoSample.class)
        .hasMessageContaining("no CPU does " + ops + " operations");
  }

  /** A 512 by 512 matrix product at the peak of AVX-512, a scan of bytes, and a pass of nothing. */
  @ParameterizedTest
  @CsvSource({"134217728, 840000, 1", "134217728, 13200, 64", "32768, 110, 1", "1000, 0, 1"})
  void theFastestHonestWorkIsNot(long ops, long nanos, int threads) throws NoSample {
    Checker.checkRate(ops, new long[] {nanos}, threads);
  }
}
