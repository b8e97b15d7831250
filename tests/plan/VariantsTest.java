package tests.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import lib.results.BadInput;
import lib.runner.plan.Plan;
import lib.runner.schedule.StopRule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Needs;
import tests.support.Plans;
import tests.support.Slow;

class VariantsTest {
  private static final String SPSC = "--workloads spsc --impls virtual,jctools ";
  @TempDir Path root;

  private Plan plan(String flags, String... more) {
    return Plans.on(new FakeSystem(root).allowing("0-1").withGibAvailable(64).host(), flags, more);
  }

  private static List<String> impls(Plan plan) {
    return plan.trials().stream().map(trial -> trial.cell().impl()).toList();
  }

  @Test
  @Slow
  void eachChangeAppliesToTheScriptsThatItCanChange() {
    Needs.go();
    Plan plan =
        plan(
            "--workloads spsc --impls virtual,jctools,go --variant Same="
                + " --dep old=org.jctools:jctools-core:3.3.0 --jdk",
            " 25 = " + System.getProperty("java.home") + "/bin/java");
    assertThat(impls(plan))
        .containsExactlyInAnyOrder(
            "virtual",
            "jctools",
            "go",
            "virtual+same",
            "jctools+same",
            "jctools+old",
            "virtual+25",
            "jctools+25");
    assertThat(Plan.rivalsAmong(plan.trials())).singleElement().isEqualTo(plan.trials());
  }

  @Test
  void theGateRaisesTheRunsUntilItsTestCanFire() {
    String many =
        "--profile quick --workloads spsc --impls virtual --variant a= --size "
            + IntStream.rangeClosed(1, 103).mapToObj(i -> i + "k").collect(joining(","));
    StopRule ungated = StopRule.of(plan(many + " --reps 6"));
    assertThat(ungated.leastRuns()).isEqualTo(6);
    assertThat(ungated.notes()).anyMatch(note -> note.endsWith("--reps 10"));
    Plan gated = plan(many + " --fail-on-regression 2.5% --reps 6");
    assertThat(StopRule.of(gated).leastRuns()).isEqualTo(11);
    assertThat(gated.gatePct()).contains(2.5);
    assertThat(StopRule.of(gated).notes())
        .anyMatch(note -> note.startsWith("raised --reps from 6 to 11"));
    assertThat(StopRule.of(plan(many + " --fail-on-regression 5 --reps 12")).leastRuns())
        .isEqualTo(12);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--variant=-XX:+UseZGC | --variant needs a name, = and a value",
        "--variant=-Dkey=value | needs a name of letters",
        "--variant a= --variant A=-ea | two variants are named 'a'",
        "--variant batch=-ea | virtual+batch exists",
        "--jdk 21=/nowhere | it has no bin/java",
        "--dep old=3.3.0 | GROUP:ARTIFACT:VERSION",
        "--dep old=org.jctools:jctools:3.3.0 | //DEPS names org.jctools:jctools",
        "--git-ref old=--help | --git-ref",
        "--fail-on-regression 5 | gates variants",
        "--variant a= --reps 1001 | at most 1000"
      })
  void whatCannotBeMeantIsRefused(String flags, String message) {
    assertThatThrownBy(() -> plan(SPSC + flags))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aBudgetIsRefusedOnlyIfTheFirstLookCannotFit() {
    String gate =
        "--workloads spsc,mpmc,mpsc --impls virtual --variant a= --fail-on-regression 5 --budget ";
    assertThatThrownBy(() -> plan(gate + "12s"))
        .isInstanceOf(BadInput.class)
        .hasMessageContainingAll("room for 2 of 3", "most costly are ", "3 shards");
    assertThat(StopRule.of(plan(gate + "30s")).describe()).startsWith("a first look at each");
  }
}
