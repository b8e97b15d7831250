package tests.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.OptionalInt;
import lib.runner.host.GapProbe;
import org.junit.jupiter.api.Test;
import tests.support.Plans;

class GapProbeTest {
  @Test
  void twoCpusHaveAGap() throws Exception {
    List<Integer> cpus = Plans.BENCH.host().cpus().ids();
    assumeTrue(Plans.BENCH.host().pins() && cpus.size() > 1, "needs two CPUs and taskset");
    var probe = new GapProbe(cpus.get(0), cpus.get(1));
    OptionalInt gap = probe.read();
    // Other tests may keep the two threads from running at the same time.
    for (int tries = 0; gap.isEmpty() && tries < 2000; tries++) {
      gap = probe.read();
    }
    assertThat(gap.orElseThrow()).isPositive();
  }

  @Test
  void aCpuThatIsNotThereGivesNoReading() throws Exception {
    assumeTrue(Plans.BENCH.host().pins(), "needs taskset");
    assertThat(new GapProbe(0, 99_999).read()).isEmpty();
  }
}
