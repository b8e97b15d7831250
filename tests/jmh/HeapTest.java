package tests.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lib.jmh.Heap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeapTest {
  @ParameterizedTest
  @ValueSource(strings = {"-ea", "-Xmx8g", "-Xmx512m -Xmx1025m", "-XX:MaxRAMPercentage=50"})
  void aHeapWithRoomToGrowDoesNotLeapInTheMidstOfTiming(String given) {
    assertThat(Heap.flagsBesides(List.of(given.split(" "))))
        .containsSequence(
            "-Xms1024m", "-XX:+UnlockExperimentalVMOptions", "-XX:G1ExpandByPercentOfAvailable=0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx300m", "-Xmx1G", "-Xms2g -Xmx8g"})
  void aSmallLimitOrAFirstSizeIsLeftAsItIs(String given) {
    assertThat(Heap.flagsBesides(List.of(given.split(" "))))
        .containsExactly("-XX:-UseTransparentHugePages");
  }
}
