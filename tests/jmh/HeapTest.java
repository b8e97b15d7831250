package tests.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import lib.jmh.Heap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HeapTest {
  @ParameterizedTest
  @ValueSource(strings = {"-ea", "-Xmx8g", "-Xmx512m -Xmx1025m", "-XX:MaxRAMPercentage=50"})
  void aHeapWithRoomToGrowDoesNotLeapInTheMidstOfTiming(String given) {
    assertThat(heapBeside(given).flags())
        .containsSequence(
            "-Xms256m", "-XX:+UnlockExperimentalVMOptions", "-XX:G1ExpandByPercentOfAvailable=0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Xmx300m", "-Xmx1G", "-Xms2g -Xmx8g"})
  void aSmallLimitOrAFirstSizeIsLeftAsItIs(String given) {
    assertThat(heapBeside(given).flags()).containsExactly("-XX:-UseTransparentHugePages");
  }

  @ParameterizedTest
  @CsvSource({"-Xms8g, 8192, true", "-Xmx300m, 300, true", "-Xms64g, 9830, false"})
  void itsOwnFirstSizeIsCountedAndIsNotTouchedIfItMayNotFit(
      String given, long mib, boolean touched) {
    assertThat(heapBeside(given).firstMib()).isEqualTo(mib);
    assertThat(heapBeside(given).flags().contains("-XX:-AlwaysPreTouch")).isEqualTo(!touched);
  }

  private static Heap heapBeside(String given) {
    return Heap.beside(List.of(given.split(" ")), 16 << 10);
  }
}
