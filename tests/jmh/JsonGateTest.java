package tests.jmh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static tests.support.Csv.rows;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lib.report.Export;
import lib.report.Reports;
import lib.report.compare.Gate.Decision;
import lib.report.model.Scoring;
import lib.results.BadInput;
import lib.results.Format;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate on JMH's own JSON: what is paired, what is judged, and what a reviewer reads. */
class JsonGateTest {
  /** Handoff's own words, which mean nothing to someone who knows only JMH. */
  static final String JARGON =
      "\\bcells?\\b|[Rr]ivals|\\bn=1\\b|\\b\\d+ threads?\\b|(?<!idle CPUs with )--cpus";

  @TempDir Path folder;
  private Scoring scoring = Scoring.AS_STORED;
  private boolean failOnUnclear;
  private Reports.Written written;

  /** Ten forks, within half a percent of the score. */
  private static ObjectNode metric(double score, String unit) {
    ObjectNode metric = Format.JSON.createObjectNode().put("scoreUnit", unit);
    ArrayNode forks = metric.putArray("rawData");
    IntStream.range(0, 10).forEach(fork -> forks.addArray().add(score * (0.995 + fork / 1000.0)));
    return metric;
  }

  private static ObjectNode entry(String name, String mode, int threads, double score) {
    ObjectNode entry =
        Format.JSON
            .createObjectNode()
            .put("benchmark", name)
            .put("mode", mode)
            .put("threads", threads);
    return entry.set("primaryMetric", metric(score, mode.equals("thrpt") ? "ops/s" : "ns/op"));
  }

  private static ObjectNode timed(String name, double nanos) {
    return entry(name, "avgt", 1, nanos);
  }

  private static ObjectNode with(ObjectNode entry, String secondary, double score) {
    entry
        .withObjectProperty("secondaryMetrics")
        .set(secondary, metric(score, entry.at("/primaryMetric/scoreUnit").asText()));
    return entry;
  }

  private static ObjectNode flagged(ObjectNode entry, String flag) {
    entry.putArray("jvmArgs").add(flag);
    return entry;
  }

  private Path file(String name, List<ObjectNode> entries) throws IOException {
    return Files.writeString(folder.resolve(name), entries.toString());
  }

  private Decision gate(List<ObjectNode> old, List<ObjectNode> now) throws IOException {
    return gate(file("old.json", old), now);
  }

  private Decision gate(Path baseline, List<ObjectNode> now) throws IOException {
    var comparing =
        new Reports.Comparing(
            Optional.of(baseline), Optional.of(5.0), failOnUnclear, Optional.empty(), scoring);
    written =
        Reports.write(
            List.of(file("new.json", now)),
            comparing,
            Set.of(Export.COMMENT),
            folder.resolve("out"));
    return written.gate().decision();
  }

  private String text(String report) throws IOException {
    return Files.readString(folder.resolve("out").resolve(report));
  }

  private List<String> verdicts() throws IOException {
    return rows(text("compare.csv")).stream()
        .map(row -> row.getString("workload") + " " + row.getString("verdict"))
        .toList();
  }

  @Test
  void aBenchmarkIsPairedWhateverElseEitherSideHas() throws IOException {
    List<ObjectNode> now =
        List.of(
            timed("p.Cache.get", 500),
            entry("p.Cache.get", "thrpt", 1, 2e6),
            timed("q.Cache.get", 1));

    assertThat(gate(List.of(timed("p.Cache.get", 100)), now)).isEqualTo(Decision.REGRESSED);
    assertThat(verdicts())
        .containsExactlyInAnyOrder(
            "p.Cache.get:avgt slower", "p.Cache.get:thrpt added", "q.Cache.get added");
  }

  @Test
  void namesakesInOtherPackagesAreNotPaired() throws IOException {
    assertThat(gate(List.of(timed("p.Cache.get", 100)), List.of(timed("q.Cache.get", 100))))
        .isEqualTo(Decision.UNDECIDED);
    assertThat(verdicts()).containsExactlyInAnyOrder("Cache.get added", "Cache.get missing");
  }

  @ParameterizedTest
  @CsvSource({"ss, 1, its mode went from ss to avgt", "avgt, 4, its threads went from 4 to 1"})
  void aMethodThatCannotBePairedIsNotJudged(String mode, int threads, String why)
      throws IOException {
    ObjectNode steady = timed("p.C.steady", 9);

    assertThat(
            gate(
                List.of(steady, entry("p.C.a", mode, threads, 5000)),
                List.of(steady, timed("p.C.a", 500))))
        .isEqualTo(Decision.UNDECIDED);
    assertThat(written.gate().message()).contains("C.a: " + why);
  }

  @Test
  void flagsTellRepeatsApartAndAreOtherwiseNoPartOfABenchmark() throws IOException {
    ObjectNode secret = flagged(timed("p.C.a", 1000), "-Dword=hunter2");
    List<ObjectNode> old =
        List.of(
            flagged(timed("p.C.a", 100), "-Xint"), secret, flagged(timed("p.C.b", 7), "-Xmx1g"));
    List<ObjectNode> now =
        List.of(
            secret, flagged(timed("p.C.a", 500), "-Xint"), flagged(timed("p.C.b", 7), "-Xmx2g"));

    assertThat(gate(old, now)).isEqualTo(Decision.REGRESSED);
    assertThat(verdicts())
        .containsExactlyInAnyOrder(
            "C.a (-Xint) slower", "C.a (-Dword=(withheld)) same", "C.b same");
    assertThat(text("report.html") + text("details.md")).doesNotContain("hunter2");
  }

  @Test
  void aScoreIsForOneCallWhateverTheBatch() throws IOException {
    ObjectNode old = entry("p.C.a", "ss", 1, 10_000).put("measurementBatchSize", 1000);
    ObjectNode now = entry("p.C.a", "ss", 1, 5000).put("measurementBatchSize", 100);

    assertThat(gate(List.of(old), List.of(now))).isEqualTo(Decision.REGRESSED);
    assertThat(written.headline()).contains("10.0 ns/op", "50.0 ns/op");
  }

  @ParameterizedTest
  @CsvSource({"avgt, 2, 1", "avgt, 8, 3", "thrpt, 2, 1", "sample, 2, 1"})
  void eachMemberOfAGroupIsJudgedByItself(String mode, int threads, int readers)
      throws IOException {
    DoubleFunction<List<ObjectNode>> group =
        readNanos -> {
          boolean isRate = mode.equals("thrpt");
          double read = isRate ? 1e9 / readNanos : readNanos;
          double write = isRate ? 5e8 : 2e6;
          double main = isRate ? read + write : (readers * read + write) / (readers + 1);
          return List.of(
              with(with(entry("p.Pair.rw", mode, threads, main), "read", read), "write", write));
        };

    assertThat(gate(group.apply(2000), group.apply(20_000))).isEqualTo(Decision.REGRESSED);
    assertThat(verdicts()).containsExactly("Pair.rw:read slower", "Pair.rw:write same");
  }

  private static List<ObjectNode> inbox(int threads, double attempts, double delivered) {
    // With several threads, counters also count the calls before and after the timing.
    double untimed = threads == 1 ? 1 : 1.0001;
    ObjectNode send = entry("p.Inbox.send", "thrpt", threads, attempts);
    return List.of(
        with(
            with(send, "delivered", delivered * untimed),
            "refused",
            (attempts - delivered) * untimed));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void aScoreThatCountsFailedAttemptsIsNotJudgedUntilACounterIsNamed(int threads)
      throws IOException {
    assertThat(gate(inbox(threads, 1000, 900), inbox(threads, 2000, 0)))
        .isEqualTo(Decision.UNDECIDED);
    assertThat(verdicts()).containsExactly("Inbox.send incomparable");
    assertThat(text("comment.md"))
        .contains("--score", "| Inbox.send | delivered | 900/s (90.0%) | 0/s (0%) |")
        .doesNotContain("the throughput");

    scoring = new Scoring(Optional.of("delivered"), List.of());
    assertThat(gate(inbox(threads, 1000, 900), inbox(threads, 2000, 0)))
        .isEqualTo(Decision.REGRESSED);
    assertThat(gate(inbox(threads, 2000, 900), inbox(threads, 1000, 900)))
        .isEqualTo(Decision.PASSED);
  }

  @Test
  void countersThatKeepTheirSharesLeaveTheVerdictAndAreShown() throws IOException {
    assertThat(gate(inbox(1, 1000, 900), inbox(1, 500, 450))).isEqualTo(Decision.REGRESSED);
    assertThat(written.headline()).contains("450/s (90.0%)");
  }

  @Test
  void aGaugeIsNoOtherWork() throws IOException {
    DoubleFunction<List<ObjectNode>> sized =
        nanos -> {
          ObjectNode entry = timed("p.C.a", nanos).put("measurementTime", "10 s");
          entry.withObjectProperty("secondaryMetrics").set("size", metric(64, "#"));
          return List.of(entry);
        };

    assertThat(gate(sized.apply(100), sized.apply(200))).isEqualTo(Decision.REGRESSED);
  }

  @Test
  void aScoreThatNoBenchmarkHasIsRefused() {
    scoring = new Scoring(Optional.of("deliverd"), List.of());

    assertThatThrownBy(() -> gate(inbox(1, 9, 5), inbox(1, 9, 5)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("delivered, refused");
  }

  @Test
  void whatOnlyTheBaselineHasMayHaveThrownUnlessItIsExcluded() throws IOException {
    List<ObjectNode> old = List.of(timed("p.C.kept", 9), timed("p.C.total", 9));
    List<ObjectNode> now = List.of(timed("p.C.kept", 9), timed("p.C.sum", 9));

    assertThat(gate(old, now)).isEqualTo(Decision.UNDECIDED);
    assertThat(written.gate().message()).contains("C.total", "--exclude");
    scoring = new Scoring(Optional.empty(), List.of(Pattern.compile("total")));
    assertThat(gate(old, now)).isEqualTo(Decision.PASSED);
    assertThat(text("comment.md")).contains("Added: C.sum.");
    failOnUnclear = true;
    assertThat(gate(old, now)).isEqualTo(Decision.UNDECIDED);
  }

  @Test
  void aRunOfTheLastReleaseServesAsABaseline() throws IOException {
    String line =
        "{\"workload\": \"%s\", \"impl\": \"jmh\", \"size\": 1, \"threads\": 2, \"round\": %d,"
            + " \"status\": \"ok\", \"ops\": 1, \"wall_ns\": 10%d}";
    Path stored =
        Files.write(
            folder.resolve("stored.jsonl"),
            Stream.of("Cache.get", "Cache.put:avgt", "Cache.put:ss")
                .flatMap(
                    name ->
                        IntStream.range(1, 10)
                            .mapToObj(round -> line.formatted(name, round, round)))
                .toList());

    assertThat(gate(stored, List.of(timed("p.Cache.get", 500), timed("p.Cache.put", 105))))
        .isEqualTo(Decision.REGRESSED);
    assertThat(verdicts())
        .containsExactly("Cache.get slower", "Cache.put same", "Cache.put:ss missing");
  }

  @Test
  void theCommentNamesTheBuildsAndEachBenchmarkThatIsNotTheSame() throws IOException {
    String name = "p.AVeryLongNameOfAClassOfBenchmarks.andAnEvenLongerNameOfOneOfItsMethods";
    ObjectNode heavy = timed(name, 760);
    heavy.withObjectProperty("secondaryMetrics").set("gc.alloc.rate.norm", metric(240, "B/op"));
    ObjectNode light = timed(name, 380);
    light.withObjectProperty("secondaryMetrics").set("gc.alloc.rate.norm", metric(24, "B/op"));

    gate(
        List.of(light, timed("p.C.near", 100), timed("p.C.still", 9)),
        List.of(heavy, timed("p.C.near", 104.9), timed("p.C.still", 9)));

    assertThat(text("comment.md"))
        .contains(
            "Compared new.json with old.json in 3 benchmarks: 1 slower, 1 unclear, 1 same.",
            "| benchmark | old.json | new.json |")
        .containsPattern(
            "380 ns/op \\| 760 ns/op \\| 2.00× the time \\| 1.99 – 2.01 \\| slower \\| 24.0 B → 240"
                + " B/op")
        .containsPattern("C.near .* 1.05× the time \\| 1.0\\d – 1.0\\d \\| unclear")
        .doesNotContain("C.still");
    assertThat(written.headline()).containsPattern("2.00× the time .* slower");
    assertThat(
            written.headline()
                + written.gate().message()
                + text("comment.md")
                + text("summary.md")
                + text("details.md"))
        .doesNotContainPattern(JARGON);
  }
}
