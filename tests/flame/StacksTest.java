package tests.flame;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.flame.Flame;
import lib.flame.Index;
import lib.flame.Perf;
import lib.flame.Stacks;
import lib.flame.TimedSpans;
import lib.results.Cell;
import lib.results.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StacksTest {
  private static final String MARKUP = "</script><img src=x>|[a](b)";

  @TempDir Path folder;

  @Test
  void theHottestFramesAreTheInnermostWhateverTheirKind() {
    Stacks stacks = Stacks.parse(List.of("main;send_[j] 5", "other;send_[i] 2", "main;a b 3"));
    assertThat(stacks.hottest(2))
        .containsExactly(new Stacks.Hot("send", 70), new Stacks.Hot("a b", 30));
  }

  @Test
  void perfSamplesOutsideTheTimedPassesAreLeftOut() {
    String script =
        """
        1700000000.100400:
        \t    401000 warm_up
        \t    402000 main

        1700000000.150000:
        \tffffffff81000000 futex_wake
        \t    401000 <[u8; 8] as Send>::send
        \t    402000 main

        1700000000.201000:
        \t    401000 report
        """;
    // Warm-up ended within the millisecond that the reply gives as the start.
    long[] timedMs = {1_700_000_000_100L, 1_700_000_000_200L};
    Stacks stacks = Perf.parse(script, TimedSpans.ofTimedPasses(timedMs));
    assertThat(stacks.total()).isEqualTo(1);
    assertThat(stacks.hottest(3)).containsExactly(new Stacks.Hot("futex_wake", 100));
  }

  @Test
  void samplesBetweenTwoPassesAreLeftOut() {
    String script =
        """
        1700000000.000150000:
        \t    401000 work

        1700000000.000250000:
        \t    401000 prepare

        1700000000.000350000:
        \t    401000 work
        """;
    List<String> spans =
        List.of(
            "1700000000000100000 1700000000000200000",
            "null null",
            "1700000000000300000 1700000000000400000");
    assertThat(Perf.parse(script, TimedSpans.ofSpans(spans)).hottest(3))
        .containsExactly(new Stacks.Hot("work", 100));
  }

  @Test
  void namesStayTextInGraphsAndIndexes() throws IOException {
    Stacks stacks = Stacks.parse(List.of("main;" + MARKUP + " 1"));
    stacks.draw(MARKUP, folder.resolve("graph.html"));
    String graph = Files.readString(folder.resolve("graph.html"));
    assertThat(graph).doesNotContain(MARKUP).contains("<h1>&lt;/script&gt;");

    Cell cell = new Cell("spsc", MARKUP, 1, 1, Map.of());
    Flame flame = new Flame(cell, MARKUP, Status.OK, "", "graph.html", stacks.hottest(1));
    Index.of(List.of(MARKUP), "", List.of(flame), Map.of()).write(folder);
    assertThat(Files.readString(folder.resolve("index.html")))
        .doesNotContain("<img")
        .contains("&lt;img");
    assertThat(Files.readString(folder.resolve("index.md")))
        .doesNotContain("><img", "[a]")
        .contains("\\<img");
  }

  @Test
  void anAllocationIsNamedWithItsCallSiteOutsideTheJdk() {
    Stacks stacks =
        Stacks.parse(
            List.of(
                "Shop.run;Shop.load_[j];java.util.Arrays.copyOf_[i];byte[]_[i] 6",
                "java.lang.Thread.run;byte[]_[i] 4"));
    assertThat(stacks.hottestAllocations(2))
        .containsExactly(
            new Stacks.Hot("byte[] in Shop.load", 60),
            new Stacks.Hot("byte[] in java.lang.Thread.run", 40));
  }

  @Test
  void aDifferenceIsForTheSameOperations() {
    Stacks before = Stacks.parse(List.of("main;work_[j] 80", "main;gone 20"));
    Stacks after = Stacks.parse(List.of("main;work_[i] 40", "main;copy 60"));
    assertThat(after.beyond(before, 500, 1000).hottest(3))
        .containsExactly(new Stacks.Hot("copy", 100));
  }
}
