package tests.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import lib.report.Reports;
import lib.results.BadInput;
import lib.results.Format;
import lib.results.Graph;
import lib.results.RawFile;
import lib.results.Run;
import lib.runner.ResumeFile;
import lib.runner.build.store.Home;
import lib.runner.catalog.Discovery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Plans;
import tests.support.Release;
import tests.support.Sandbox;

/** Puts a null in each place of a file in turn. It must still be read, or be refused in words. */
class NullsTest {
  private static final Path RELEASED = Sandbox.ROOT.resolve("tests/released/results");

  @TempDir Path folder;

  private static List<String> withEachNull(String json) throws IOException {
    JsonNode root = Format.JSON.readTree(json);
    List<String> damaged = new ArrayList<>(List.of("null"));
    addEachNull(root, root, damaged);
    return damaged;
  }

  private static void addEachNull(JsonNode root, JsonNode node, List<String> damaged) {
    if (node instanceof ObjectNode object) {
      for (String name : object.propertyStream().map(Map.Entry::getKey).toList()) {
        JsonNode value = object.replace(name, NullNode.instance);
        damaged.add(root.toString());
        object.set(name, value);
        addEachNull(root, value, damaged);
      }
    } else if (node instanceof ArrayNode array && !array.isEmpty()) {
      JsonNode value = array.set(0, NullNode.instance);
      damaged.add(root.toString());
      array.set(0, value);
      addEachNull(root, value, damaged);
    }
  }

  private void eachIsReadOrRefused(Path file, String json, Callable<?> reader) throws Exception {
    for (String damaged : withEachNull(json)) {
      Files.writeString(file, damaged + "\n");
      assertThat(catchThrowable(reader::call))
          .as(damaged)
          .satisfiesAnyOf(
              e -> assertThat(e).isNull(), e -> assertThat(e).isInstanceOf(BadInput.class));
    }
  }

  @Test
  @Release
  void inAResultSet() throws Exception {
    String meta = Files.readString(RELEASED.resolve(Format.META));
    String line = Files.readAllLines(RELEASED.resolve(Format.RAW)).getFirst();
    Callable<?> report =
        () ->
            Reports.write(
                List.of(folder),
                Reports.Comparing.against(Optional.empty()),
                Set.of(),
                folder.resolve("out"));
    Files.writeString(folder.resolve(Format.META), meta);
    eachIsReadOrRefused(folder.resolve(Format.RAW), line, report);
    Files.writeString(folder.resolve(Format.RAW), line);
    eachIsReadOrRefused(folder.resolve(Format.META), meta, report);
    Files.writeString(folder.resolve(Format.META), meta);
    Run run = RawFile.read(folder.resolve(Format.RAW), _ -> {}).getFirst();
    String graphs =
        Format.JSON.writeValueAsString(
            List.of(new Graph(run.setId(), run.cell(), "cpu", "a.html")));
    eachIsReadOrRefused(folder.resolve(Graph.LIST), graphs, report);
  }

  @Test
  void inAResumeFile() throws Exception {
    Files.createFile(folder.resolve(Format.META));
    var whole = new ResumeFile(List.of("--reps"), "/", Map.of("a", "b"), Map.of("c", "d"));
    for (String damaged : withEachNull(Format.JSON.writeValueAsString(whole))) {
      Files.writeString(folder.resolve("resume.json"), damaged);
      assertThatThrownBy(() -> ResumeFile.read(folder.resolve("resume.json")))
          .as(damaged)
          .isInstanceOf(BadInput.class)
          .hasMessageContaining("is damaged");
    }
  }

  @Test
  void inAListOfPeers() throws Exception {
    new Sandbox(folder).withCopyOf("peers/go", "workloads/channel/Definition.java");
    Home home = new Home(folder, Plans.BENCH.home().cache(), Plans.BENCH.home().jbang());
    Path list = folder.resolve("peers/go/peers.json");
    eachIsReadOrRefused(list, Files.readString(list), () -> Discovery.in(home).singleTweaks());
  }
}
