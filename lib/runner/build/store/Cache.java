package lib.runner.build.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Bounds the cache. Of each kind, it keeps the entries that were used last and those that a living
 * runner uses. The rest can be made again from their sources.
 */
public final class Cache {
  static final String NAME = "handoff";

  /** For the user's own project, as of other commits. */
  public static final String CHECKOUTS = "checkouts";

  /**
   * Copies are large and quick to make again, so few are kept. The other limits hold every shipped
   * program several times over, so that a run with variants finds all that was built for it.
   */
  private static final Map<String, Integer> MOST_ENTRIES =
      Map.of(
          Copies.FOLDER,
          4,
          CHECKOUTS,
          4,
          "jars",
          1000,
          "families",
          200,
          "kotlin",
          200,
          "peers",
          100);

  private Cache() {}

  /** Protects this path's entry from eviction until we exit. Returns whether the path exists. */
  public static boolean use(Path path) {
    Optional<Path> entry =
        Stream.iterate(path, Objects::nonNull, Path::getParent).filter(Cache::isEntry).findFirst();
    try {
      if (entry.isPresent()) {
        ScratchSpace.claim(entry.get());
        Files.setLastModifiedTime(entry.get(), FileTime.from(Instant.now()));
      }
    } catch (IOException absentOrReadOnly) {
      // A missing entry or a read-only cache needs no protection from eviction.
    }
    return Files.exists(path);
  }

  private static boolean isEntry(Path path) {
    int depth = path.getNameCount();
    return depth > 2
        && path.getName(depth - 3).toString().equals(NAME)
        && MOST_ENTRIES.containsKey(path.getName(depth - 2).toString());
  }

  /** The cache that an entry is in. */
  static Path around(Path entry) {
    return entry.resolveSibling("..").normalize();
  }

  /** Evicts the oldest entries from the folder that this new entry was added to. */
  public static void trimBeside(Path entry) {
    if (!isEntry(entry)) {
      return;
    }
    Path kind = Objects.requireNonNull(entry.getParent());
    int most = Objects.requireNonNull(MOST_ENTRIES.get(kind.getFileName().toString()));
    try (Stream<Path> listed = Files.list(kind)) {
      List<Path> all = listed.toList();
      // Folders are builds and files are small lists, so each has the limit to itself.
      for (boolean folders : List.of(true, false)) {
        dropOldest(all.stream().filter(one -> Files.isDirectory(one) == folders).toList(), most);
      }
    } catch (IOException | UncheckedIOException trimmedByAnother) {
      // The next build tries again.
    }
  }

  private static void dropOldest(List<Path> entries, int most) throws IOException {
    if (entries.size() <= most) {
      return;
    }
    Map<Path, FileTime> used = new HashMap<>();
    for (Path entry : entries) {
      BasicFileAttributes times = Files.readAttributes(entry, BasicFileAttributes.class);
      FileTime read = times.isDirectory() ? times.lastModifiedTime() : times.lastAccessTime();
      used.put(entry, ObjectUtils.max(read, times.lastModifiedTime()));
    }
    Comparator<Map.Entry<Path, FileTime>> oldestFirst = Map.Entry.comparingByValue();
    for (var old : used.entrySet().stream().sorted(oldestFirst.reversed()).skip(most).toList()) {
      dropUnlessClaimed(old.getKey());
    }
  }

  /** Another runner may claim the entry meanwhile, so check again after moving it away. */
  private static void dropUnlessClaimed(Path entry) throws IOException {
    if (ScratchSpace.isClaimed(entry)) {
      return;
    }
    try (Scratch bin = new Scratch(ScratchSpace.newFolder(around(entry)))) {
      Path moved = Files.move(entry, bin.path().resolve("old"), StandardCopyOption.ATOMIC_MOVE);
      if (ScratchSpace.isClaimed(entry)) {
        Files.move(moved, entry, StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }
}
