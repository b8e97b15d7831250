package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import lib.harness.OwnStretches;
import org.junit.jupiter.api.Test;

class OwnStretchesTest {
  private static final OwnStretches SECONDS = new OwnStretches(10, 1000, 10, 1000);

  @Test
  void aShorterRunHasFewerAndAtLeastOneOfEach() {
    assertThat(SECONDS.within(9000, 500)).isEqualTo(new OwnStretches(3, 1000, 2, 1000));
    assertThat(SECONDS.within(1250, 250)).isEqualTo(new OwnStretches(1, 1000, 1, 1000));
    assertThat(SECONDS.within(9000, 500).millis()).isEqualTo(5000);
  }

  @Test
  void noneIsAddedAndThoseOfUnknownLengthAreAllKept() {
    OwnStretches few = new OwnStretches(0, 100, 2, 100);
    OwnStretches shots = new OwnStretches(50, 0, 200, 0);
    assertThat(few.within(9000, 500)).isEqualTo(few);
    assertThat(shots.within(1250, 250)).isEqualTo(shots);
  }
}
