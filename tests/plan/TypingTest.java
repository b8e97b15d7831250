package tests.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.host.Tool;
import lib.runner.plan.Plan;
import lib.runner.plan.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Plans;

/** Words, numbers and times as people type them. */
class TypingTest {
  @Test
  void wordsAreSplitAsBashSplitsThem() throws IOException {
    Random random = new Random(1);
    String[] pieces = {
      "a",
      "-D",
      "=",
      " ",
      "\t",
      "'b c'",
      "\"d 'e\"",
      "\\ ",
      "\\\"",
      "\"\\\"\\x\"",
      "'\\'",
      "''",
      "\\\\"
    };
    List<String> texts =
        Stream.generate(
                () -> random.ints(6, 0, pieces.length).mapToObj(i -> pieces[i]).collect(joining()))
            .limit(300)
            .toList();
    String script =
        texts.stream().map(text -> "printf '[%s]' x " + text + "; echo").collect(joining("\n"));
    assertThat(texts.stream().map(text -> "[" + String.join("][", Words.of("", "x " + text)) + "]"))
        .containsExactlyElementsOf(
            Tool.run(Path.of("."), List.of("bash", "-c", script)).out().lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-Da=\"b c", "-Da='b", "-Da=\"b\\\""})
  void anUnclosedQuoteIsAnError(String flags) {
    assertThatThrownBy(() -> plan("--variant", "q=" + flags))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("--variant q has a quote that is not closed");
  }

  @Test
  void aVariantsFlagsAreShownSoThatTheySplitTheSameAgain() {
    Plan plan = plan("--variant", "q=-Dgreeting=\"good day\" -Dname=O\\'Neil");
    String shown = plan.trials().getLast().implementation().change().orElseThrow().text();
    assertThat(Words.of("", shown)).containsExactly("-Dgreeting=good day", "-Dname=O'Neil");
  }

  @ParameterizedTest
  @CsvSource({
    "30, 30000",
    "30s, 30000",
    "0.5, 500",
    "1_000, 1000000",
    "1k, 1000000",
    "1500ms, 1500",
    "1m30s, 90000",
    "1e3, 1000000",
    "2 Minutes, 120000"
  })
  void aTimeoutIsATimeOrSeconds(String text, long millis) {
    assertThat(Plans.options("--timeout", text).timeout).hasMillis(millis);
  }

  @ParameterizedTest
  @ValueSource(strings = {"5d", "5f", "5.0D", "1e1F", "5L", "0x5p0", "0x10", "NaN", "Infinity"})
  void noFlagTakesANumberAsJavaSpellsIt(String text) {
    for (String flag :
        List.of(
            "--timeout",
            "--budget",
            "--slice",
            "--reps",
            "--warmup",
            "--seed",
            "--size",
            "--threads",
            "--cpus",
            "--shard",
            "--fail-on-regression")) {
      assertThatThrownBy(() -> plan(flag, text))
          .as(flag)
          .isInstanceOf(BadInput.class)
          .hasMessageContaining(flag);
    }
    assertThatThrownBy(() -> plan("--param", "capacity=" + text)).isInstanceOf(BadInput.class);
  }

  @Test
  void everyTimeAndNumberHasTheSameForms() {
    Plan plan = plan("--budget", "90_000ms", "--slice", "0.05 sec", "--seed", "1.5k");
    assertThat(plan.budget()).hasValue(Duration.ofSeconds(90));
    assertThat(plan.turnLength()).hasValue(Duration.ofMillis(50));
    assertThat(plan.seed()).isEqualTo(1500);
    assertThat(plan("--seed=-007").seed()).isEqualTo(-7);
  }

  private static Plan plan(String... more) {
    return Plans.on(Plans.BENCH.host(), "--workloads spsc --impls virtual", more);
  }
}
