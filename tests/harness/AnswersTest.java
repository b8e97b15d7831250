package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import lib.family.Expected;
import lib.harness.SplitMix;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** The programs' arithmetic and the definitions', against published values and each other. */
class AnswersTest {
  @Test
  void oneStepOfZeroIsThePublishedValue() {
    assertThat(SplitMix.mix(0, 1)).isEqualTo(0xE220A8397B1DCDAFL);
    assertThat(Expected.splitMix(0, 1)).isEqualTo(0xE220A8397B1DCDAFL);
  }

  @Property(seed = "1")
  void bothSplitMixesAgree(@ForAll long value, @ForAll @IntRange(max = 40) int steps) {
    assertThat(SplitMix.mix(value, steps)).isEqualTo(Expected.splitMix(value, steps));
  }

  @Test
  void triangularNumbersWrap() {
    assertThat(Expected.triangle(10_000)).isEqualTo(49_995_000);
    assertThat(Expected.triangle(1L << 33)).isEqualTo(-(1L << 32));
  }
}
