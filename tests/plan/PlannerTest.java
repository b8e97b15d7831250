package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import lib.results.BadInput;
import lib.results.Cell;
import lib.runner.Listings;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.StopRule;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

class PlannerTest {
  private FakeSystem system;

  @BeforeEach
  void create(@TempDir Path root) {
    system = new FakeSystem(root).allowing("4-11").withGibAvailable(16);
    system.withCores("4-5", "6-7", "8-9", "10-11");
  }

  private List<Trial> trials(String flags, String... more) {
    return Plans.on(system.host(), flags, more).trials();
  }

  private List<Cell> cells(String flags, String... more) {
    return trials(flags, more).stream().map(Trial::cell).toList();
  }

  @Test
  void theDefaultIsFiveCasesOnAllCpusAndOneOnASingleCpu() {
    Plan plan = Plans.on(system.host(), "");
    assertThat(plan.profile()).hasToString("quick");
    List<Cell> cells = cells("");
    assertThat(cells)
        .extracting(Cell::workload)
        .containsOnly("spsc", "mpmc-work", "pingpong", "spawn", "idle");
    assertThat(cells)
        .extracting(Cell::impl)
        .contains("platform", "virtual", "virtual-tuned")
        .doesNotContain("jox");
    assertThat(cells).extracting(Cell::threads).containsOnly(1, 8);
    assertThat(cells)
        .filteredOn(cell -> cell.threads() == 1)
        .extracting(Cell::workload)
        .containsOnly("pingpong");
    assertThat(StopRule.of(plan).describe()).startsWith("3 to 12 runs each");
  }

  @Test
  void allSweepsThreadsOverCoresFirst() {
    assertThat(trials("--profile all --workloads spsc --impls virtual"))
        .extracting(Trial::cpus)
        .containsExactly(
            List.of(4), List.of(4, 6), List.of(4, 6, 8, 10), List.of(4, 6, 8, 10, 5, 7, 9, 11));
  }

  @Test
  void threadsAreTakenFromTheChosenCpusInOrder() {
    assertThat(trials("--workloads spsc --impls virtual --cpus 9,4-5 --threads 1,2"))
        .extracting(Trial::cpus)
        .containsExactly(List.of(9), List.of(9, 4));
  }

  @Test
  void namesIgnoreCaseSpacesAndRepeats() {
    assertThat(cells("--profile QUICK --workloads", " SPSC , spsc,", "mpmc", "--impls", "Virtual "))
        .isEqualTo(cells("--profile quick --workloads spsc,mpmc --impls virtual"));
  }

  @Test
  void aNameMeansTheCaseBeforeTheFamily() {
    assertThat(cells("--impls jox --workloads select"))
        .extracting(Cell::workload)
        .containsExactly("select");
    assertThat(cells("--impls jox --workloads select*"))
        .extracting(Cell::workload)
        .containsExactly("select", "select-cap1");
    assertThat(cells("--impls jox --workloads channel"))
        .extracting(Cell::workload)
        .contains("spsc", "mpmc-cap1");
  }

  @Test
  void anyNameWorksUnderAnyProfile() {
    assertThat(cells("--profile quick --impls sequential"))
        .extracting(Cell::workload)
        .contains("cpu");
  }

  @Test
  void sizesAndParametersMultiply() {
    List<Cell> cells =
        cells(
            "--workloads spsc,cpu --impls virtual --size 10k,1_000 --param"
                + " Capacity=1k,Unbounded,1000");
    assertThat(cells)
        .extracting(
            cell -> cell.workload() + " " + cell.size() + " " + cell.params().get("capacity"))
        .containsExactlyInAnyOrder(
            "spsc 10000 1000",
            "spsc 10000 unbounded",
            "spsc 1000 1000",
            "spsc 1000 unbounded",
            "cpu 10000 null",
            "cpu 1000 null");
  }

  @Test
  void aSubsetOfTweaksRunsWithThoseThatApply() {
    assertThat(trials("--workloads spsc,mutex,cpu --impls virtual+batch+lock"))
        .extracting(trial -> trial.ofCase().name() + " " + trial.implementation().tweaks())
        .containsExactly("spsc [batch]", "mutex [lock]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          --workloads pingpog                        | the nearest are pingpong,
          --impls virtaul                            | the nearest are virtual,
          --impls virtual+btach                      | no tweak 'btach'; it has flags, channel, batch
          --workloads select --impls platform        | none of platform implements any of select
          --workloads ,                              | --workloads needs a value
          --reps 0                                   | --reps needs a whole number from 1
          --warmup -1                                | --warmup needs a whole number from 0
          --threads 9                                | with 8 CPUs to use, needs a whole number from 1 to 8
          --cpus 4 --threads 2                       | with 1 CPU to use
          --cpus 0                                   | CPU 0 is not allowed or not online
          --cpus 4,4                                 | names a CPU twice
          --cpus 7-4                                 | needs CPU numbers
          --size 0                                   | needs a whole number from 1
          --size 1,000,000                           | write thousands as 1_000
          --workloads spawn --size 3G                | to 2147483647, not 3000000000
          --timeout 0                                | --timeout needs more than 0
          --timeout NaN                              | --timeout needs more than 0
          --workloads spsc --param depth=1           | they have senders, receivers, capacity
          --param capacity                           | --param needs a name, = and a value
          --param capacity=lots                      | or unbounded, not 'lots'
          --param senders=0                          | from 1 to
          --external mine=/no/such/program           | is not an executable file
          --external Virtual=bash                    | is already taken
          --profile full --reps 50k                  | the limit is 100,000
          """)
  void impossibleFlagsGetOneClearLine(String flags, String message) {
    assertThatThrownBy(() -> trials(flags))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
  }

  @Test
  void aHugeSweepIsRefusedWithoutBeingListed() {
    String values =
        LongStream.rangeClosed(1, 3000).mapToObj(Long::toString).collect(Collectors.joining(","));
    String sweep = " --param senders=V --param receivers=V --param capacity=V".replace("V", values);
    assertThatThrownBy(() -> trials("--profile smoke --workloads spsc --impls virtual" + sweep))
        .hasMessageContaining("27,000,000,000 runs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --workloads spawn --impls platform --profile full  | needs 1,000,000 OS threads; the profiles stop at 10,000
          --workloads idle --impls platform --size 20001     | needs 20,001 OS threads; --size allows 20,000
          --workloads idle --impls virtual --size 100M       | GiB of memory; 16.0 GiB are available
          --workloads spsc --impls virtual --param capacity=1G | GiB of memory; 16.0 GiB are available
          """)
  void whatCannotFitIsSkippedWithTheEstimate(String flags, String reason) {
    assertThat(trials(flags).getLast().skipReason().orElseThrow()).contains(reason);
  }

  @Test
  void theMachinesThreadLimitCounts() {
    String flags = "--workloads idle --impls platform --size 20k";
    assertThat(trials(flags).getFirst().skipReason()).isEmpty();
    system.with("proc/sys/kernel/threads-max", 4096);
    assertThat(trials(flags).getFirst().skipReason().orElseThrow()).contains("allows 4,096");
  }

  @Test
  void aDryRunShowsCellsSkipsAndDuration() {
    Plan plan =
        Plans.on(
            system.host(), "--workloads spawn --impls virtual,platform --threads 2 --size 100k");
    assertThat(Listings.plan(plan))
        .containsPattern("spawn +virtual +100000 +2 +4,6")
        .contains("skipped spawn platform", "3 to 12 runs each", "about 8 s to 16 s");
    assertThat(
            Listings.plan(
                Plans.on(
                    system.host(), "--profile smoke --workloads spsc --impls virtual --reps 5")))
        .contains("5 runs each: about 3 s");
  }

  @Test
  void theListShowsParametersAndWhoImplementsWhat() throws IOException {
    assertThat(Listings.catalog(Plans.BENCH, Plans.options("--workloads mpsc-cap1")))
        .containsPattern("mpsc-cap1 +capacity=1 receivers=1 senders=4")
        .containsPattern("implemented by: .*jox, .*platform")
        .containsPattern("virtual-tuned +tuned +java +channel, batch, flags");
  }
}
