package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Invocation.Ended;
import tests.support.OlderJdk;
import tests.support.Release;
import tests.support.Sandbox;

@Release
class WaitsTest {
  @Test
  void virtualThreadsThatWaitForALockAreSeenWithTheirFrame(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Files.createDirectories(sandbox.path("workloads/handler"));
    sandbox.copy("tests/stubs/handler/locks.java", "workloads/handler/locks.java");
    Ended ended =
        sandbox.run(
            "--workloads handler --impls locks+virtual --threads 1 --param rate=100 --size 500"
                + " --reps 1 --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(sandbox.text("r/meta.json")).containsPattern("\"locks.nap:\\d+\"");

    Ended profiled = sandbox.flamegraph("--results r --size 500 --event wall --out f");
    assertThat(profiled.status()).as(profiled.toString()).isZero();
  }

  /** One pinned carrier serves 50 requests a second, so the service fails on any machine. */
  @Test
  void aHandlerThatPinsItsCarriersIsNamedWithItsFrameAndCanBeProfiled(@TempDir Path folder)
      throws Exception {
    Sandbox sandbox = new Sandbox(folder);
    Files.createDirectories(sandbox.path("workloads/handler"));
    sandbox.copy("tests/stubs/handler/pins.java", "workloads/handler/pins.java");
    Ended ended =
        sandbox.run(
            "--workloads handler --impls pins+virtual --threads 1 --param rate=100 --size 500"
                + " --reps 1 --out r --jdk",
            "old=" + OlderJdk.home());
    assertThat(ended.status()).as(ended.toString()).isZero();
    assertThat(ended.out().replace("\n  ", " "))
        .containsPattern("pins\\+virtual\\+old had .* pinned on average, at pins.nap:\\d+");
    assertThat(sandbox.text("r/sizing.csv")).containsOnlyOnce("pinned carriers");
    assertThat(sandbox.runs("r")).hasSize(2);

    Ended profiled =
        sandbox.flamegraph("--results r --diff pins+virtual,pins+virtual+old --event wall --out f");
    assertThat(profiled.status()).as(profiled.toString()).isZero();
    // A graph leaves out what a frame's name shares with the one before it.
    assertThat(sandbox.shell("cat f/*diff*.html")).contains("OnCarrierThread");
  }
}
