package tests.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import lib.runner.host.Scratch;
import lib.runner.host.Seal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
