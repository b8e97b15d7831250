package tests.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import lib.runner.build.store.Cache;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
  private Home home;

  @BeforeEach
  void create(@TempDir Path folder) {
    home = new Home(folder, folder.resolve("handoff"), Path.of("jbang"));
  }

  private Path folder(String name, int daysOld) throws IOException {
    Path folder = Files.createDirectories(home.cache().resolve(name));
    return Files.setLastModifiedTime(
        folder, FileTime.from(Instant.now().minus(Duration.ofDays(daysOld))));
  }

  /** Nobody holds its lock, which is how a shared folder without locks shows a living one too. */
  private Path runnerElsewhere(String name, String uses, int daysSilent) throws IOException {
    Files.createFile(folder("scratch/" + name, 0).resolve("uses-" + uses));
    Files.writeString(home.cache().resolve("scratch/" + name + ".lock"), "another kernel");
    return folder("scratch/" + name, daysSilent);
  }

  private String[] copiesAfterOneMore() throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      scratch.publishAs(home.cache().resolve("copies/new"));
    }
    return home.cache().resolve("copies").toFile().list();
  }

  private void copiesAgedUpTo(int days) throws IOException {
    for (int age = 1; age <= days; age++) {
      folder("copies/" + age, age);
    }
  }

  @Test
  void theEntriesThatWereUsedLastStay() throws IOException {
    copiesAgedUpTo(9);
    assertThat(Cache.use(folder("copies/8/lib", 8))).isTrue();
    assertThat(copiesAfterOneMore()).containsExactlyInAnyOrder("new", "8", "1", "2");
  }

  @Test
  void whatALivingRunnerUsesStaysHoweverOld() throws IOException {
    copiesAgedUpTo(9);
    runnerElsewhere("living", "7", 1);
    runnerElsewhere("dead", "8", 30);
    Cache.use(home.cache().resolve("copies/9"));
    folder("copies/9", 9);
    assertThat(copiesAfterOneMore()).containsExactlyInAnyOrder("new", "1", "2", "3", "7", "9");
  }

  @Test
  void anotherMachinesScratchFolderStaysUntilItHasLongBeenSilent() throws IOException {
    Path living = runnerElsewhere("living", "a", 1);
    Path dead = runnerElsewhere("dead", "a", 30);
    Scratch.in(home).close();
    assertThat(living).isNotEmptyDirectory();
    assertThat(dead).doesNotExist();
  }
}
