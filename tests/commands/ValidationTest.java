package tests.commands;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tests.support.Invocation.Ended;
import tests.support.Release;
import tests.support.Sandbox;

/** The scripts in tests/validation reach into the library, and are too long to run on a change. */
class ValidationTest {
  private static final Pattern PLANT = Pattern.compile("(?m)^ *plant (lib/\\S+) '([^']*)'");

  @Test
  void theTextThatEachScriptReplacesIsStillThere() throws IOException {
    List<MatchResult> plants = new ArrayList<>();
    try (Stream<Path> files = Files.list(Sandbox.ROOT.resolve("tests/validation"))) {
      for (Path script : files.filter(Files::isRegularFile).toList()) {
        PLANT.matcher(Files.readString(script)).results().forEach(plants::add);
      }
    }
    assertThat(plants).isNotEmpty();
    for (MatchResult plant : plants) {
      assertThat(Sandbox.ROOT.resolve(plant.group(1))).content().contains(plant.group(2));
    }
  }

  @Test
  @Release
  void aScriptUnderJmhGivesAValidRun(@TempDir Path folder) throws Exception {
    Sandbox sandbox = new Sandbox(folder).withCopyOf("workloads/cpu");
    String script = "workloads/cpu/UnderJmh.java";
    sandbox.copy("tests/validation/jmh/UnderJmh.java", script);
    sandbox.edit(script, "//MAIN", "//SOURCES virtual.java\n//MAIN");
    Ended ended =
        sandbox.run("--workloads cpu --impls virtual,UnderJmh --reps 1 --slice 20ms --out r");
    assertThat(sandbox.runs("r"))
        .as(ended.toString())
        .extracting(run -> run.cell().impl() + " " + run.status())
        .containsExactlyInAnyOrder("virtual ok", "UnderJmh ok");
  }
}
