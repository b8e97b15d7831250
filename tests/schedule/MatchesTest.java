package tests.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import lib.results.BadInput;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.schedule.Match;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

class MatchesTest {
  private static final String FIVE =
      "--workloads spsc --param capacity=64k --impls platform,virtual,jox,jctools,disruptor";

  @TempDir Path root;

  private Plan plan(int gib, String flags) {
    return Plans.on(new FakeSystem(root).allowing("0,1").withGibAvailable(gib).host(), flags);
  }

  private static List<Match> round(Plan plan, int round) {
    return Plans.matches(plan, round).stream().filter(match -> match.round() == round).toList();
  }

  private static List<String> names(Match match) {
    return match.trials().stream().map(trial -> trial.implementation().name()).toList();
  }

  @Test
  void everyRoundHasEveryCellOnceInAnOrderThatTheSeedFixes() {
    String flags = "--impls virtual,platform --threads 1,2 --seed ";
    Plan plan = plan(64, flags + 1);
    List<Match> first = round(plan, 1);
    assertThat(first).flatMap(Match::trials).containsExactlyInAnyOrderElementsOf(plan.trials());
    assertThat(first).allMatch(match -> Plan.rivalsAmong(match.trials()).size() == 1);
    assertThat(first).hasSameSizeAs(Plan.rivalsAmong(plan.trials()));
    assertThat(first).extracting(Match::number).doesNotHaveDuplicates();
    Function<Match, String> order = match -> match.label() + names(match) + match.seed();
    assertThat(round(plan(64, flags + 1), 1))
        .map(order)
        .isEqualTo(first.stream().map(order).toList());
    for (List<Match> other : List.of(round(plan, 2), round(plan(64, flags + 2), 1))) {
      assertThat(other)
          .extracting(Match::label)
          .isNotEqualTo(first.stream().map(Match::label).toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--profile quick --workloads spsc, 20",
    "--profile quick --workloads spsc --slice 50ms, 50",
    "--profile quick --workloads spsc --slice 0, 0",
    "--profile quick --workloads spsc --reps 2, 20",
    "--profile quick --workloads spsc --reps 2 --classpath lib, 0",
    "--profile quick --workloads idle --slice 50ms, 0",
    "--profile quick --workloads openloop, 0",
    "--profile smoke --workloads spsc, 0"
  })
  void onlyWorkWithManyPassesTakesTurns(String flags, int millis) {
    assertThat(round(plan(64, flags + " --impls virtual,platform"), 1))
        .extracting(Match::turnLength)
        .containsExactly(Duration.ofMillis(millis));
  }

  @ParameterizedTest
  @CsvSource({"2, 5", "4, 1"})
  void rivalsThatDoNotFitTogetherRunOneAfterAnotherInOneMatch(int gib, int parts) {
    // Each JVM needs half a GiB.
    assertThat(round(plan(gib, FIVE), 1))
        .singleElement()
        .satisfies(
            match -> {
              assertThat(match.parts())
                  .hasSize(parts)
                  .allMatch(part -> part.number() == match.number());
              assertThat(match.trials()).hasSize(5).allMatch(trial -> trial.skipReason().isEmpty());
            });
  }

  @ParameterizedTest
  @CsvSource({"2", "64"})
  void aVariantStaysNextToItsBase(int gib) {
    Plan plan = plan(gib, FIVE + " --variant v=");
    List<Match> matches = Plans.matches(plan, 5);
    assertThat(matches)
        .flatMap(MatchesTest::names)
        .filteredOn(name -> name.endsWith("+v"))
        .hasSize(25);
    for (Match match : matches) {
      List<String> order = names(match);
      for (String variant : order.stream().filter(name -> name.endsWith("+v")).toList()) {
        assertThat(order).contains(variant.replace("+v", ""));
        assertThat(order.indexOf(variant) - order.indexOf(variant.replace("+v", ""))).isIn(-1, 1);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"90s,90", "5m,300", "5 Min,300", "1.5h,5400", "1h30m,5400", "2 minutes,120"})
  void aBudgetIsReadAsPeopleTypeItAndMeansQuick(String text, int seconds) {
    Plan plan = Plans.on(Plans.BENCH.host(), "--impls virtual --budget", text);
    assertThat(plan.budget()).contains(Duration.ofSeconds(seconds));
    assertThat(plan.profile()).isEqualTo(Profile.QUICK);
  }

  @ParameterizedTest
  @CsvSource({
    "--budget 10, a time with its unit",
    "--budget 500ms, from 1s",
    "--budget 0s, from 1s",
    "--budget 999h, to 168h",
    "--budget 5m --reps 3, choose one",
    "--budget 5m --profile smoke, needs the profile quick",
    "--slice 20, such as 50ms",
    "--slice 5us, from 1ms"
  })
  void anUnclearTimeIsRefused(String flags, String message) {
    assertThatThrownBy(() -> plan(64, "--impls virtual " + flags))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
