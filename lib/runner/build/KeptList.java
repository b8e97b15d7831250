package lib.runner.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import lib.results.Format;
import lib.results.JsonFile;
import lib.results.WholeFile;

/** A list of names in a cache file. It is JSON so that a truncated file fails to parse. */
record KeptList(Path file) {
  Optional<List<String>> read() {
    try {
      return Optional.of(JsonFile.readList(file, String.class));
    } catch (IOException missingOrDamaged) {
      return Optional.empty();
    }
  }

  void write(List<String> names) throws IOException {
    Files.createDirectories(file.getParent());
    WholeFile.replace(file, Format.JSON.writeValueAsString(names));
  }
}
