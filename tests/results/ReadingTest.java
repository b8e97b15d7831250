package tests.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import lib.results.BadInput;
import lib.results.Format;
import lib.results.MetaFile;
import lib.results.RawFile;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingTest {
  private static final String LINE = line("");

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  /** The least that a line needs. Further fields come last, so that they replace these. */
  private static String line(String more) {
    return "{\"workload\":\"spsc\",\"impl\":\"go\",\"size\":10,\"threads\":2,\"status\":\"ok\","
        + "\"ops\":10,\"wall_ns\":500"
        + (more.isEmpty() ? "" : "," + more.replace('\'', '"'))
        + "}";
  }

  private List<Run> read(String text) throws IOException {
    return RawFile.read(Files.writeString(folder.resolve(Format.RAW), text), warnings::add);
  }

  private List<ResultSet> sets(String... lines) throws IOException {
    Files.write(folder.resolve(Format.RAW), List.of(lines));
    return ResultSet.read(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"@\r\n@\r\n", "\n@\n \t\n\n@", "\uFEFF@\n\uFEFF@\n", "@@\n", "@\r@\r"})
  void filesAsPeopleSaveAndJoinThemGiveTheCleanResult(String layout) throws IOException {
    assertThat(read(layout.replace("@", LINE)))
        .hasSize(2)
        .isEqualTo(read(LINE + "\n" + LINE + "\n"));
    assertThat(warnings).isEmpty();
  }

  @Test
  void unknownAndNullFieldsAreIgnored() throws IOException {
    assertThat(read(line("'mood':{'a':[1]},'reason':null,'valid':null"))).isEqualTo(read(LINE));
  }

  @Test
  void whatWasReadIsWrittenBackWhole() throws IOException {
    String text =
        line(
            "'format':1,'set_id':'s','round':3,'params':{'capacity':'1'},'tier':'stock','wall_ns':0.5,"
                + "'checksum':18446744073709551615,'pass_ns':[1,2],'lat_p99_ns':7,'disturbed':true");
    Run run = read(text).getFirst();
    assertThat(run.reading().checksum()).isEqualTo(new BigInteger("18446744073709551615"));
    assertThat(Format.JSON.readTree(Format.JSON.writeValueAsString(run)))
        .isEqualTo(Format.JSON.readTree(text));
  }

  @Test
  void lastLineTornAtAnyPointIsAWarning() throws IOException {
    String last =
        line(
            "'params':{'a':'}'},'settled':true,'cpu_user_s':1.5e-3,'reason':'a\\u00e9','pass_ns':[1,2]");
    for (int length = 1; length < last.length(); length++) {
      warnings.clear();
      assertThat(read(LINE + "\n" + last.substring(0, length))).hasSize(1);
      assertThat(warnings).containsExactly("raw.jsonl line 2 is cut short, and was left out");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@\n{\"wor",
        "@\n{\"wor\n",
        "@\r\n\r\n{\"wé\r\n \r\n",
        "@\r{",
        "@\n\0\0",
        "@",
        "\uFEFF@"
      })
  void afterMendingAFileTakesMoreLines(String layout) throws IOException {
    Path raw = Files.writeString(folder.resolve(Format.RAW), layout.replace("@", LINE));
    assertThat(RawFile.readAndMend(raw, _ -> {})).hasSize(1);
    assertThat(read(Files.readString(raw) + LINE + "\n")).hasSize(2);
    assertThat(Files.readString(raw)).doesNotContain("}{");
    assertThat(warnings).isEmpty();
  }

  @Test
  void damageElsewhereNamesItsLineCountingBlankOnes() {
    assertThatThrownBy(() -> read(LINE + "\n\n" + LINE.substring(0, 30) + "\n" + LINE))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("raw.jsonl line 3: not one JSON object a line");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'impl':null              | "impl" is missing
          'wall_ns':null           | "wall_ns" is missing
          'wall_ns':0              | "wall_ns" must be a number above 0
          'wall_ns':1e999          | "wall_ns" must be a number above 0
          'ops':'many'             | "ops" must be a number above 0
          'threads':1.5            | "threads" must be a whole number
          'threads':4294967297     | "threads" has the wrong kind of value
          'status':'fine'          | "status" is "fine", which is none of [ok, invalid
          'round':1,               | not one JSON object a line
          'pass_ns':{}             | "pass_ns" has the wrong kind of value
          'params':{'a':[]}        | "params.a" has the wrong kind of value
          'lat_histogram':'AAAA'   | "lat_histogram" is not a compressed HdrHistogram
          'format':2,'impl':null   | written in format 2, and this Handoff reads up to format 1
          """)
  void wholeButWrongLineIsAnErrorEvenAtTheEnd(String fields, String problem) {
    assertThatThrownBy(() -> read(LINE + "\n" + line(fields)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("line 2: " + problem);
  }

  @Test
  void longFileKeepsItsOrderAndItsLineNumbers() throws IOException {
    List<Integer> rounds = IntStream.rangeClosed(1, 300).boxed().toList();
    String text =
        String.join("\r\n", rounds.stream().map(round -> line("'round':" + round)).toList());
    assertThat(read(text)).extracting(Run::round).isEqualTo(rounds);
    assertThatThrownBy(() -> read(text.replace(":128}", ":128"))).hasMessageContaining("line 128:");
  }

  @Test
  void overlongLineIsRefused() {
    assertThatThrownBy(() -> read(LINE + "\n{" + " ".repeat(Format.LONGEST_LINE)))
        .hasMessageContaining("line 2: longer than the limit");
  }

  @Test
  void joinedFilesStayApartByTheirIds() throws IOException {
    String one = "'set_id':'one','round':";
    assertThat(sets(line(one + 1), line("'set_id':'two','round':1"), line(one + 2)))
        .extracting(set -> set.id() + set.runs().size())
        .containsExactly("one2", "two1");
  }

  @Test
  void joinedFilesWithoutIdsStayApartByTheirRounds() throws IOException {
    String first = line("'round':0");
    String second = line("'round':1");
    assertThat(sets(first, second, first, second, line("'round':2")))
        .extracting(set -> set.runs().size())
        .containsExactly(2, 3);
  }

  @Test
  void fileJoinedToItselfCountsOnce() throws IOException {
    String run = line("'set_id':'one','round':1");
    ResultSet set = sets(run, run).getFirst();
    assertThat(set.runs()).hasSize(1);
    assertThat(set.warnings()).singleElement().asString().contains("repeat an earlier run");
  }

  @Test
  void folderOfTheRustAndGoSuiteOpens() throws IOException {
    Files.writeString(
        folder.resolve(Format.META),
        """
        {"profile": "full", "started_at": "2026-01-02T03:04:05+05:30", "reps": 7, "warmup": 1,
         "cpu_model": "Some CPU", "logical_cpus": 8, "physical_cores": null, "go": "go1.26",
         "impls": ["go"], "crates": {"tokio": "1.0"}, "warnings": ["on battery"]}
        """);
    ResultSet set =
        sets(
                line("'phase':'warmup','round':0,'valid':true"),
                line("'phase':'measure','round':1,'valid':true,'params':{'capacity':64}"),
                line("'phase':'warmup','round':0,'valid':false,'impl':'tokio'"))
            .getFirst();
    assertThat(set.runs()).extracting(Run::status).containsExactly(Status.OK, Status.INVALID);
    assertThat(set.runs().getFirst().cell().params()).isEqualTo(Map.of("capacity", "64"));
    assertThat(set.meta().plan().reps()).isEqualTo(7);
    assertThat(set.meta().machine().cpuModel()).isEqualTo("Some CPU");
    assertThat(set.meta().versions()).isEqualTo(Map.of("go", "go1.26", "tokio", "1.0"));
    assertThat(set.meta().warnings()).containsExactly("on battery");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "{\"format\": 1, \"set", "{\"format\": 1}", "[]"})
  void damagedMetaStopsAResumeButOnlyWarnsAReport(String text) throws IOException {
    Path meta = Files.writeString(folder.resolve(Format.META), text);
    assertThatThrownBy(() -> MetaFile.read(meta)).isInstanceOf(BadInput.class);
    assertThat(sets(LINE).getFirst().warnings())
        .singleElement()
        .asString()
        .startsWith("meta.json was left out");
  }

  @Test
  void newerMetaIsRefusedByName() throws IOException {
    Files.writeString(folder.resolve(Format.META), "{\"format\": 7}");
    assertThatThrownBy(() -> sets(LINE)).hasMessageContaining("meta.json: written in format 7");
  }

  @Test
  void nothingToReadIsAnError() {
    assertThatThrownBy(() -> ResultSet.read(folder))
        .hasMessageEndingWith("raw.jsonl: no such file or folder");
    assertThatThrownBy(() -> sets("")).hasMessageEndingWith("raw.jsonl holds no runs");
  }
}
