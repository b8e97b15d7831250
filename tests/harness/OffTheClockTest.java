package tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import lib.results.Reading;
import lib.results.Run;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;

@Release
class OffTheClockTest {
  @ParameterizedTest
  @ValueSource(strings = {"--impls spinner", "--variant rival=-Drival"})
  void setUpAndCleanUpAreInNoCounter(String aloneOrInTurns, @TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    sandbox.copy("tests/harness/costly", "workloads/costly");
    sandbox.edit("workloads/costly/spinner.java", "100_000", "0");
    Ended ended =
        sandbox.run(
            "--profile quick --reps 1 --threads 1 --workloads costly --out r " + aloneOrInTurns);
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.runs("r")).isNotEmpty();
    for (Run run : sandbox.runs("r")) {
      Reading used = run.reading();
      assertThat((used.cpuUserS() + used.cpuSysS()) * 1e9 / run.wallNs()).isBetween(1e-3, 1.001);
      assertThat(used.allocBytes()).isLessThan(16);
      assertThat(used.gcMs()).isZero();
      assertThat(used.contextSwitches()).isLessThan(50);
    }
  }
}
