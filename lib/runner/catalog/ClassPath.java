package lib.runner.catalog;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.runner.build.store.Fingerprint;

/** A user's jars and class folders, in order, each with a hash of its content. */
public record ClassPath(List<Entry> entries) {
  public static final ClassPath NONE = new ClassPath(List.of());

  private static final int SHOWN_HASH = 12;

  /** A jar or a folder. */
  public record Entry(Path path, String hash) {
    public static Entry of(Path path) throws IOException {
      if (!Files.isDirectory(path)) {
        return new Entry(path, Fingerprint.hashOf(path));
      }
      SortedMap<String, String> files = new TreeMap<>();
      try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : tree.filter(Files::isRegularFile).toList()) {
          files.put(path.relativize(file).toString(), Fingerprint.hashOf(file));
        }
      }
      return new Entry(path, new Fingerprint(files).key());
    }

    /** The file name alone, since shared files must not have the user's paths. */
    public String name() {
      return String.valueOf(path.getFileName());
    }

    String shortHash() {
      return hash.substring(0, Math.min(hash.length(), SHOWN_HASH));
    }
  }

  public List<String> paths() {
    return entries.stream().map(entry -> entry.path().toString()).toList();
  }

  /** What a build depends on: the content and the order, and not where the files are. */
  public Map<String, String> fingerprint() {
    return entries.isEmpty()
        ? Map.of()
        : Map.of("the class path", entries.stream().map(Entry::hash).collect(joining(" ")));
  }

  /** For {@code meta.json}. */
  public Map<String, String> versions(String prefix) {
    Map<String, String> versions = new TreeMap<>();
    entries.forEach(e -> versions.merge(prefix + e.name(), e.shortHash(), (a, b) -> a + ", " + b));
    return versions;
  }

  /** How it differs from another, in words. */
  public String changeFrom(ClassPath base) {
    List<String> parts = new ArrayList<>();
    List<String> hashes = base.entries.stream().map(Entry::hash).toList();
    List<String> names = entries.stream().map(Entry::name).toList();
    entries.stream()
        .filter(entry -> !hashes.contains(entry.hash()))
        .forEach(entry -> parts.add(entry.name() + " " + entry.shortHash()));
    base.entries.stream()
        .filter(entry -> !names.contains(entry.name()))
        .forEach(entry -> parts.add("no " + entry.name()));
    return parts.isEmpty() ? "the same files as --classpath" : String.join(", ", parts);
  }

  /** The names of the entries whose content has changed. */
  public List<String> changed() throws IOException {
    List<String> changed = new ArrayList<>();
    for (Entry entry : entries) {
      if (!Entry.of(entry.path()).equals(entry)) {
        changed.add(entry.name());
      }
    }
    return changed;
  }
}
