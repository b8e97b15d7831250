package lib.runner.host;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * The folder that holds this process's scratch folders. A lock beside it says that its owner lives,
 * so that the next runner can clear up after one that was killed.
 */
public final class ScratchSpace {
  private static final String LOCK = ".lock";
  private static final String OWNER = UUID.randomUUID().toString();

  /** The channels stay open, since closing one gives up its lock. */
  private static final Map<Path, FileChannel> OWNED = new HashMap<>();

  private static boolean abandoned;

  private ScratchSpace() {}

  static synchronized Path newFolder(Path cache) throws IOException {
    if (abandoned) {
      throw new InterruptedIOException("the runner is exiting");
    }
    Path all = Files.createDirectories(cache.resolve("scratch"));
    Path own = all.resolve(OWNER);
    if (!OWNED.containsKey(own)) {
      clearOrphansIn(all);
      FileChannel channel =
          FileChannel.open(lockOf(own), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel.tryLock();
      OWNED.put(own, channel);
      lockOf(own).toFile().deleteOnExit();
      own.toFile().deleteOnExit();
    }
    return Files.createTempDirectory(Files.createDirectories(own), "");
  }

  /** Deletes all of it, for a process that is about to halt. */
  public static synchronized void abandon() {
    abandoned = true;
    OWNED.keySet().forEach(ScratchSpace::delete);
  }

  private static void clearOrphansIn(Path all) throws IOException {
    try (Stream<Path> entries = Files.list(all)) {
      entries
          .filter(Files::isDirectory)
          .filter(ScratchSpace::isOrphan)
          .forEach(ScratchSpace::delete);
    }
  }

  private static boolean isOrphan(Path folder) {
    try (FileChannel channel = FileChannel.open(lockOf(folder), StandardOpenOption.WRITE)) {
      return channel.tryLock() != null;
    } catch (IOException notOfThisKind) {
      return false;
    }
  }

  private static void delete(Path folder) {
    try {
      // Not FileUtils, which opens what it deletes and so waits for good on a named pipe.
      PathUtils.deleteDirectory(folder);
      Files.delete(lockOf(folder));
    } catch (IOException | UncheckedIOException goneOrInUse) {
      // The next runner tries again.
    }
  }

  private static Path lockOf(Path folder) {
    return folder.resolveSibling(folder.getFileName() + LOCK);
  }
}
