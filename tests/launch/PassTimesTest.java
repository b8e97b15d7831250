package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import lib.runner.launch.PassTimes;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class PassTimesTest {
  @Test
  void aShortSeriesIsKeptWhole() {
    long[] times = LongStream.range(0, 1000).toArray();
    assertThat(PassTimes.shortened(times)).isEqualTo(times);
  }

  @Property(seed = "1", tries = 50)
  void aLongSeriesKeepsItsFirstPassAndItsShape(@ForAll @IntRange(min = 1001, max = 50_000) int n) {
    long[] times = LongStream.range(0, n).map(i -> 10 * (i + 1)).toArray();
    long[] kept = PassTimes.shortened(times);
    assertThat(kept).hasSize(1000).startsWith(10).isSorted().doesNotHaveDuplicates();
    assertThat(kept[999]).isBetween(times[n - 1 - n / 999], times[n - 1]);
  }
}
