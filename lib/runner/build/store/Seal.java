package lib.runner.build.store;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import lib.results.Format;
import org.apache.commons.io.FileUtils;

/** A list of a cache folder's files with their checksums, so that a damaged one is built again. */
public final class Seal {
  private static final String FILE = ".seal";

  private Seal() {}

  static void write(Path folder) throws IOException {
    SortedMap<String, Long> sums = new TreeMap<>();
    for (Path file : Fingerprint.sourcesIn(folder)) {
      sums.put(folder.relativize(file).toString(), sumOf(file));
    }
    Format.JSON.writeValue(folder.resolve(FILE).toFile(), sums);
  }

  /** Whether the folder is intact. If so it is protected from eviction; if not it is deleted. */
  public static boolean holds(Path folder) {
    if (!Cache.use(folder) || !Files.isDirectory(folder)) {
      return false;
    }
    if (isWhole(folder)) {
      return true;
    }
    FileUtils.deleteQuietly(folder.toFile());
    return false;
  }

  private static boolean isWhole(Path folder) {
    try {
      JsonNode sums = Format.JSON.readTree(folder.resolve(FILE).toFile());
      for (Map.Entry<String, JsonNode> sum : sums.properties()) {
        Path file = folder.resolve(sum.getKey());
        if (!Files.isRegularFile(file) || sumOf(file) != sum.getValue().asLong(-1)) {
          return false;
        }
      }
      return !sums.properties().isEmpty();
    } catch (IOException | InvalidPathException unreadable) {
      return false;
    }
  }

  /** Includes the executable bit, which a cache restored from an archive may have lost. */
  private static long sumOf(Path file) throws IOException {
    return FileUtils.checksumCRC32(file.toFile()) + (Files.isExecutable(file) ? 1L << 32 : 0);
  }
}
