package tests.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import lib.runner.build.store.Scratch;
import lib.runner.build.store.Seal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SealTest {
  @Test
  void aProgramThatCanNoLongerBeRunIsBuiltAgain(@TempDir Path cache) throws Exception {
    Path building = Files.createDirectory(cache.resolve("building"));
    Files.createFile(building.resolve("peer")).toFile().setExecutable(true);
    Path kept = cache.resolve("kept");
    new Scratch(building).publishAs(kept);
    assertThat(Seal.holds(kept)).isTrue();
    kept.resolve("peer").toFile().setExecutable(false, false);
    assertThat(Seal.holds(kept)).isFalse();
    assertThat(kept).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"null", "", "{}", "[null]", "{'jar':null}", "{'jar':{}}", "{'\\u0000':0}", "{'ja"})
  void aDamagedSealMeansBuildingAgain(String seal, @TempDir Path cache) throws Exception {
    Path kept = Files.createDirectory(cache.resolve("kept"));
    Files.createFile(kept.resolve("jar"));
    Files.writeString(kept.resolve(".seal"), seal.replace('\'', '"'));
    assertThat(Seal.holds(kept)).isFalse();
    assertThat(kept).doesNotExist();
  }
}
