package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Limits;
import lib.runner.plan.Demand;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.FakeSystem;
import tests.support.Plans;

/** Who meets whom, so that no side goes without what the other has. */
class CoverageTest {
  @TempDir Path root;

  @ParameterizedTest
  @CsvSource({
    "kotlin, yield pipeline openloop",
    "jox, openloop",
    "jctools, openloop",
    "virtual-tuned, yield pipeline openloop socket",
    "fibers, yield pipeline openloop",
    "go-tuned, channel select pingpong spawn cpu mutex yield pipeline openloop",
    "tokio-tuned, yield pipeline openloop",
    "tokio-tuned+ring, channel select pingpong pipeline openloop",
    "structured, spawn fanout service fib skynet nqueens matmul context cancel",
    "hpx, fib skynet nqueens matmul",
    "cobalt, channel select pingpong pipeline socket",
    "tokio, context cancel timeout wakeup",
    "rayon+vector, matmul",
    "tbb+vector, matmul",
    "taskflow+vector, matmul"
  })
  void anImplementationHasTheFamiliesOfItsRivals(String name, String families) {
    assertThat(familiesOf(name)).contains(families.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fibers", "virtual-tuned"})
  void theTunedTierSkipsNoFamilyThatGoRuns(String name) {
    assertThat(familiesOf(name)).containsAll(familiesOf("go"));
  }

  @Test
  void anyScriptTakesTheSchedulerAndOnlyThePresetHasItUnasked() {
    List<Trial> trials =
        trials(
            "--workloads spsc --impls"
                + " jox+scheduler,virtual+Scheduler+batch,virtual+channel,virtual-tuned");
    assertThat(trials)
        .map(Trial::implementation)
        .map(one -> one.name() + one.tweaks() + ((Program.Script) one.program()).jvmTweaks())
        .containsExactly(
            "jox+scheduler[scheduler][scheduler]",
            "virtual+batch+scheduler[batch, scheduler][scheduler]",
            "virtual+channel[channel][]",
            "virtual-tuned[channel, batch, flags, spacing, scheduler][scheduler]");
    assertThatThrownBy(() -> trials("--impls go+scheduler"))
        .hasMessage("scheduler is a flag of the JVM, which go cannot have");
  }

  @Test
  void anyScriptTakesCompactHeadersWithItsOtherTweaks() {
    List<Trial> trials =
        trials("--workloads spsc --impls kotlin+compact-headers,virtual+Compact-Headers+batch");
    assertThat(trials)
        .extracting(trial -> trial.cell().impl() + trial.implementation().tweaks())
        .containsExactly("kotlin+compact-headers[]", "virtual+batch+compact-headers[batch]");
    assertThatThrownBy(() -> trials("--impls go+compact-headers"))
        .hasMessage("compact-headers is a flag of the JVM, which go cannot have");
  }

  @Test
  void aPresetStaysOutOfFamiliesWhereItWouldRepeatAnother() {
    assertThat(familiesOf("tokio-tuned+backoff")).containsExactly("mutex");
    assertThat(familiesOf("tokio-tuned+ring")).doesNotContain("spawn", "mutex");
  }

  @Test
  void onlyAllShowsWhatTheRunnersFlagsBuy() {
    assertThat(implsOf("--profile all")).contains("virtual+defaults");
    assertThat(implsOf("--profile quick")).contains("virtual").doesNotContain("virtual+defaults");
    assertThat(implsOf("--profile smoke")).contains("virtual").doesNotContain("virtual+defaults");
  }

  @Test
  void goHoldsAJvmsHeapOnlyWithItsTweak() {
    Trial jvm = trials("--workloads spsc --impls virtual").getFirst();
    assertThat(demandOf("go-tuned", jvm).memoryBytes()).isEqualTo(jvm.demand().memoryBytes());
    assertThat(demandOf("go+batch", jvm).memoryBytes())
        .isLessThan(0.6 * jvm.demand().memoryBytes());
  }

  private static Demand demandOf(String impl, Trial rival) {
    Implementation peer =
        Plans.BENCH.catalog().implementationsNamed(impl).stream()
            .filter(one -> one.family().equals("channel"))
            .findFirst()
            .orElseThrow();
    return Demand.of(
        rival.ofCase().family(),
        rival.work(),
        peer,
        Optional.empty(),
        new Limits(8L << 30, 8L << 30, 1000, Optional.empty()));
  }

  private static List<String> familiesOf(String name) {
    return Plans.BENCH.catalog().implementationsNamed(name).stream()
        .map(Implementation::family)
        .toList();
  }

  private List<String> implsOf(String flags) {
    return trials(flags + " --workloads spsc").stream().map(trial -> trial.cell().impl()).toList();
  }

  private List<Trial> trials(String flags) {
    return Plans.on(new FakeSystem(root).allowing("0-1").withGibAvailable(8).host(), flags)
        .trials();
  }
}
