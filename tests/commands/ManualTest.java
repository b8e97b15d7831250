package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lib.runner.host.Tool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tests.support.FastRunner;
import tests.support.Manual;
import tests.support.OlderJdk;
import tests.support.Sandbox;

/** Runs the docs' commands, cut down by small-jbang.sh. InstallTest has those that install. */
@Execution(ExecutionMode.CONCURRENT)
class ManualTest {
  private static final Pattern LINK = Pattern.compile("]\\((?!https:)([^)#]*)(?:#([^)]+))?\\)");
  private static final Pattern PEER = Pattern.compile("\\b(go|tokio|service)\\b");

  @TempDir static Path earlier;

  @BeforeAll
  static void measureEarlierResults() throws Exception {
    String flags = "--workloads mpmc --impls virtual --reps 6 --out r";
    assertThat(new Sandbox(earlier).run(flags).status()).isZero();
  }

  static List<String> pages() throws IOException {
    try (Stream<Path> files = Files.list(Sandbox.ROOT.resolve("docs"))) {
      Stream<String> names = files.map(file -> "docs/" + file.getFileName());
      return Stream.concat(Stream.of("README.md"), names.filter(name -> name.endsWith(".md")))
          .sorted()
          .toList();
    }
  }

  static List<String> blocks() throws IOException {
    List<String> blocks = new ArrayList<>();
    for (String page : pages()) {
      blocks.addAll(Manual.blocksOf(page));
    }
    return blocks.stream().filter(block -> block.contains("./jbang ")).toList();
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void theCommandsWork(String block, @TempDir Path folder) throws Exception {
    assumeTrue(
        !PEER.matcher(block).find()
            || Stream.of("go", "cargo").allMatch(tool -> Tool.find(tool, folder).isPresent()),
        "needs Go and Rust");
    Sandbox sandbox = new Sandbox(folder).withCopyOf("workloads", "lib/tuned", "peers");
    sandbox.with("CHECKOUT", Sandbox.ROOT.toString());
    sandbox.with("RUNNER", String.join("\n", FastRunner.command()));
    if (block.contains("JDK21_HOME")) {
      sandbox.with("JDK21_HOME", OlderJdk.home());
    }
    sandbox.commit("workloads", "lib");
    sandbox.copy("tests/stubs/small-jbang.sh", "jbang");
    Files.createDirectories(sandbox.path("results"));
    sandbox.shell("for set in old new mine; do cp -r '" + earlier + "/r' results/$set; done");
    Files.writeString(
        sandbox.path("bench.sh"),
        "exec '%s' honest . \"$@\"".formatted(Sandbox.ROOT.resolve("tests/stubs/stub.sh")));

    assertThat(sandbox.shell(block)).containsPattern("report.html|index.html|operations a second");
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theLinksLeadSomewhere(String page) throws IOException {
    Path from = Sandbox.ROOT.resolve(page);
    for (var link : LINK.matcher(Files.readString(from)).results().toList()) {
      Path target = link.group(1).isEmpty() ? from : from.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(Files.readAllLines(target))
            .filteredOn(line -> line.startsWith("#"))
            .map(line -> line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase())
            .contains(link.group(2));
      }
    }
  }
}
