package tests.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lib.runner.build.Built;
import lib.runner.host.Host;
import lib.runner.launch.Commands;
import lib.runner.launch.Extras;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tests.support.FakeSystem;
import tests.support.Plans;

class CommandsTest {
  @TempDir Path root;

  private List<String> command(String flags, String... ownOptions) {
    Host host = new FakeSystem(root).allowing("3,5").withGibAvailable(64).host();
    Built built = new Built(List.of(ownOptions), List.of("-cp", "a.jar", "main"), Map.of(), null);
    Trial trial = Plans.on(host, flags).trials().getFirst();
    return Commands.of(trial, trial.cpus(), built, true, Path.of("r.json"), Extras.NONE);
  }

  @Test
  void aScriptRunsPinnedOnAFixedHeapAndIsToldEverything() {
    assertThat(String.join(" ", command("--profile quick --workloads mpsc --impls virtual")))
        .startsWith("taskset -c 3,5 ")
        .contains("-XX:+UseG1GC -Xms256m -Xmx256m -XX:+AlwaysPreTouch -XX:+UseTransparentHugePages")
        .endsWith(
            "main --family channel --size 1000000 --threads 2 --param capacity=1024"
                + " --param receivers=1 --param senders=4 --warmup 1 --warmup-ms 800"
                + " --warmup-max-ms 3000 --measure-ms 1000 --result r.json");
  }

  @Test
  void onItsDefaultsAJvmGetsNoFlagAtAll() {
    List<String> command =
        command(
            "--profile quick --workloads spsc --impls virtual+defaults",
            "--enable-native-access=ALL-UNNAMED");
    assertThat(command.get(3)).endsWith("bin/java");
    assertThat(command.subList(4, 8)).containsExactly("-cp", "a.jar", "main", "--family");
  }

  @Test
  void aFootprintCaseStartsSmall() {
    assertThat(command("--profile quick --workloads idle --impls virtual"))
        .contains("-Xms16m")
        .doesNotContain("-XX:+AlwaysPreTouch", "-XX:+UseTransparentHugePages");
  }

  @Test
  void theHeapIsPreTouchedOnlyForARunThatWarmsUp() {
    assertThat(command("--profile smoke --workloads spsc --impls virtual"))
        .contains("-Xms256m")
        .doesNotContain("-XX:+AlwaysPreTouch");
    assertThat(command("--profile smoke --workloads spsc --impls virtual --warmup 1"))
        .contains("-XX:+AlwaysPreTouch");
  }

  @Test
  void aLargeCaseGetsALargerHeap() {
    assertThat(command("--profile smoke --workloads spawn --impls virtual --size 10M"))
        .contains("-Xms16g", "-Xmx16g");
  }

  @Test
  void aScriptsOwnCollectorAndHeapReplaceTheDefaults() {
    assertThat(
            command("--profile smoke --workloads spsc --impls virtual", "-XX:+UseZGC", "-Xmx300m"))
        .contains("-XX:+UseZGC", "-Xmx300m")
        .doesNotContain("-XX:+UseG1GC", "-Xms256m", "-Xmx256m");
  }

  @ParameterizedTest
  @CsvSource({
    "-Xms64m, -Xmx256m",
    "-Xms3G, -Xmx3g",
    "-XX:InitialHeapSize=1610612736, -Xmx1536m",
    "-Xmx2g, -Xms2g"
  })
  void choosingOneEndOfTheHeapLeavesTheOtherSet(String chosen, String other) {
    assertThat(command("--profile smoke --workloads spsc --impls virtual", chosen))
        .filteredOn(word -> word.matches("-Xm.*|.*HeapSize.*"))
        .containsExactly(other, chosen);
  }

  @Test
  void aTunedScriptsOptionsComeOnlyWithTheTweakFlags() {
    String own = "-Djdk.trackAllThreads=false";
    assertThat(command("--profile smoke --workloads spsc --impls virtual+flags", own))
        .contains(own);
    assertThat(command("--profile smoke --workloads spsc --impls virtual+batch", own))
        .doesNotContain(own);
  }

  @Test
  void aVariantsCollectorAndHeapReplaceTheScriptsOwn() {
    Host host = new FakeSystem(root).allowing("0").withGibAvailable(64).host();
    Built built =
        new Built(
            List.of("-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-ea"), List.of(), Map.of(), null);
    Trial variant =
        Plans.on(
                host,
                "--workloads spsc --impls virtual --variant",
                "z=-XX:+UseZGC -Xmx2g '-Da=b c'")
            .trials()
            .getLast();
    assertThat(Commands.of(variant, variant.cpus(), built, false, Path.of("r.json"), Extras.NONE))
        .contains("-XX:+UseZGC", "-Xms2g", "-Xmx2g", "-Da=b c", "-ea")
        .doesNotContain("-XX:+UseG1GC", "-XX:+UseSerialGC", "-Xms64m", "-Xmx64m", "-Xmx256m");
  }
}
