package lib.runner.build.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * All that went into a build, by name: a hash for each file, and a version for each tool. It keys
 * the cache, and names what changed when a run cannot be resumed.
 */
public record Fingerprint(SortedMap<String, String> parts) {
  public static final String ABSENT = "absent";

  private static final int KEY_LENGTH = 24;

  public static Fingerprint of(Home home, Collection<Path> files) throws IOException {
    SortedMap<String, String> parts = new TreeMap<>();
    for (Path file : files) {
      parts.put(home.nameOf(file), hashOf(file));
    }
    return new Fingerprint(parts);
  }

  public static String hashOf(Path file) throws IOException {
    return Files.isRegularFile(file) ? new DigestUtils("SHA-256").digestAsHex(file) : ABSENT;
  }

  /** The files in a tree, without Cargo's output. */
  public static List<Path> sourcesIn(Path folder) throws IOException {
    List<Path> sources = new ArrayList<>();
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path entry : entries.toList()) {
        if (Files.isRegularFile(entry)) {
          sources.add(entry);
        } else if (Files.isDirectory(entry) && !entry.endsWith("target")) {
          sources.addAll(sourcesIn(entry));
        }
      }
    }
    return sources;
  }

  public Fingerprint and(Map<String, String> more) {
    SortedMap<String, String> all = new TreeMap<>(parts);
    all.putAll(more);
    return new Fingerprint(all);
  }

  /** A name for a folder of the cache. */
  public String key() {
    return DigestUtils.sha256Hex(parts.toString()).substring(0, KEY_LENGTH);
  }
}
