package tests.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import lib.results.BadInput;
import lib.results.Tier;
import lib.runner.build.store.Home;
import lib.runner.catalog.Discovery;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.plan.Plan;
import lib.runner.plan.Profile;
import lib.runner.plan.Trial;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tests.support.Plans;

/** Class paths as Maven, Gradle and people write them. */
class ClassPathTest {
  @TempDir Path folder;

  @BeforeEach
  void build() throws IOException {
    for (String jar : List.of("lib/b.jar", "lib/a.jar", "target/app.jar")) {
      Files.createDirectories(folder.resolve(jar).getParent());
      new JarOutputStream(Files.newOutputStream(folder.resolve(jar)), new Manifest()).close();
    }
    Files.createDirectories(folder.resolve("target/classes"));
    Files.writeString(folder.resolve("lib/notes.txt"), "no jar");
  }

  private Plan plan(String flags) {
    return Plans.on(
        Plans.BENCH.host(), "--workloads spsc --impls virtual " + flags.replace("@", folder + "/"));
  }

  private List<String> namesIn(Trial trial) {
    return ((Program.Script) trial.implementation().program())
        .classPath().paths().stream().map(path -> path.replace(folder + "/", "")).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@target/classes:@lib/*",
        "@target/classes/ @lib/a.jar @lib/b.jar",
        "@target/classes,@lib/*.jar --classpath @lib/a.jar:",
        "@lib/../target/classes:@never/made:@lib/*\n"
      })
  void everyUsualFormGivesTheSameEntries(String typed) {
    assertThat(namesIn(plan("--classpath " + typed).trials().getFirst()))
        .containsExactly("target/classes", "lib/a.jar", "lib/b.jar");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--classpath @lib/ap.jar | no jar or folder is at",
        "--classpath @lib/notes.txt | is neither a jar nor a folder",
        "--classpath @target | target/classes; name that",
        "--classpath-variant old=@lib/a.jar | needs --classpath"
      })
  void aMistakeIsNamed(String flags, String message) {
    assertThatThrownBy(() -> plan(flags))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }

  @Test
  void aVariantHasItsOwnEntriesAndAGateIsMeasuredWarm() {
    Plan plan =
        plan("--classpath @lib/a.jar --classpath-variant new=@target/app.jar --fail-on-unclear");
    assertThat(plan.trials())
        .extracting(this::namesIn)
        .containsExactly(List.of("lib/a.jar"), List.of("target/app.jar"));
    assertThat(plan.profile()).isEqualTo(Profile.QUICK);
    assertThat(plan.gatePct()).hasValue(5.0);
  }

  @Test
  void aScriptWithALibraryAndNoTierIsOfTheLibraryTier() throws IOException {
    Path family = Files.createDirectories(folder.resolve("workloads/mine"));
    Files.writeString(family.resolve("a.java"), "//DEPS org.jctools:jctools-core:4.0.7");
    Files.writeString(family.resolve("b.kt"), "//DEPS ../../lib/harness/Harness.java");
    assertThat(Discovery.scriptsIn(new Home(folder, folder, folder)).implementations())
        .extracting(Implementation::tier)
        .containsExactly(Tier.LIBRARY, Tier.STOCK);
  }
}
