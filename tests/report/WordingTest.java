package tests.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.family.Parameter;
import lib.results.Cause;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Wording;
import lib.runner.catalog.FamilyCase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tests.support.Plans;
import tests.support.Sandbox;
import tests.support.Slow;

/** What the shipped definitions tell the reports, and the code that is stored with a plan. */
class WordingTest {
  private static final Pattern BLANK = Pattern.compile("\\{(\\w+)}");

  static List<FamilyCase> cases() {
    return Plans.BENCH.catalog().cases();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aCaseHasAKindAndItsWordsNameOnlyWhatItHas(FamilyCase ofCase) {
    Wording words = ofCase.declared().wording();
    List<String> blanks =
        Stream.concat(Stream.of("n"), ofCase.family().parameters().stream().map(Parameter::name))
            .toList();
    List<String> metrics =
        Stream.concat(Metrics.all().stream(), ofCase.family().metrics().stream())
            .map(Metric::name)
            .toList();
    String texts = words.title() + words.kind() + words.note() + words.rows().values();

    assertThat(words.kind()).isNotEmpty();
    assertThat(blanks)
        .containsAll(BLANK.matcher(texts).results().map(blank -> blank.group(1)).toList());
    assertThat(metrics)
        .containsAll(words.rows().keySet())
        .containsAll(words.causes().stream().map(Cause::evidence).toList());
    for (Cause cause : words.causes()) {
      assertThat(Stream.concat(cause.ahead().stream(), cause.behind().stream()))
          .allSatisfy(
              impl -> assertThat(Plans.BENCH.catalog().implementationsNamed(impl)).isNotEmpty());
    }
  }

  @Test
  @Slow
  void onlyAShippedScriptsTextIsInTheSharedFiles(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder).withCopyOf("workloads/exchanger");
    Path shipped = sandbox.path("workloads/exchanger/virtual.java");
    String own = "job.metric(\"undeclared\", 7); /* my secret */ ";
    Files.writeString(
        shipped.resolveSibling("mine.java"),
        Files.readString(shipped).replace("Tasks tasks", own + "Tasks tasks"));
    sandbox.edit(
        "workloads/exchanger/platform.java", "class platform", "/* my secret */ class platform");

    var ended = sandbox.run("--profile smoke --workloads exchanger --out r");
    assertThat(ended.status()).as(ended.toString()).isZero();

    assertThat(sandbox.text("r/details.md"))
        .contains(
            "virtual is workloads/exchanger/virtual.java",
            "mine is workloads/exchanger/mine.java",
            "platform.java (not as shipped)",
            "| undeclared |");
    assertThat(List.of(sandbox.text("r/meta.json"), sandbox.text("r/report.html")))
        .allSatisfy(text -> assertThat(text).contains("class virtual").doesNotContain("my secret"));
  }
}
