package lib.runner.build.store;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import lib.runner.host.SystemFiles;
import org.apache.commons.io.file.PathUtils;

/**
 * The folder that holds this process's scratch folders, and its claims on entries of the cache. A
 * lock file beside it is held while the process runs, so that the next runner can clear up after
 * one that was killed.
 */
public final class ScratchSpace {
  private static final String FOLDER = "scratch";
  private static final String LOCK = ".lock";
  private static final String OWNER = UUID.randomUUID().toString();

  /** The boot id, written to the lock file. On a shared disk, other machines may not see locks. */
  private static final String KERNEL = kernel();

  /** How long the folder of another kernel's runner stays unchanged before it is cleared. */
  private static final Duration LONGEST_SILENCE = Duration.ofDays(7);

  /** The channels stay open, since closing one gives up its lock. */
  private static final Map<Path, FileChannel> OWNED = new HashMap<>();

  private static boolean abandoned;

  private ScratchSpace() {}

  static synchronized Path newFolder(Path cache) throws IOException {
    return Files.createTempDirectory(ownIn(cache), "");
  }

  static synchronized void claim(Path entry) throws IOException {
    Path claim = claimOf(ownIn(Cache.around(entry)), entry);
    if (!Files.exists(claim)) {
      Files.createFile(claim).toFile().deleteOnExit();
    }
  }

  static boolean isClaimed(Path entry) throws IOException {
    try (Stream<Path> owners = Files.list(Cache.around(entry).resolve(FOLDER))) {
      return owners.anyMatch(owner -> Files.exists(claimOf(owner, entry)));
    }
  }

  private static Path claimOf(Path owner, Path entry) {
    return owner.resolve("uses-" + entry.getFileName());
  }

  private static Path ownIn(Path cache) throws IOException {
    if (abandoned) {
      throw new InterruptedIOException("the runner is exiting");
    }
    Path all = Files.createDirectories(cache.normalize().resolve(FOLDER));
    Path own = all.resolve(OWNER);
    if (!OWNED.containsKey(own)) {
      clearOrphansIn(all);
      OWNED.put(own, lock(lockOf(own)));
      lockOf(own).toFile().deleteOnExit();
      own.toFile().deleteOnExit();
    }
    return Files.createDirectories(own);
  }

  private static FileChannel lock(Path file) throws IOException {
    FileChannel channel = FileChannel.open(file, CREATE, WRITE, DSYNC);
    channel.write(StandardCharsets.UTF_8.encode(KERNEL));
    try {
      channel.tryLock();
    } catch (IOException noLocksHere) {
      // This file system has no locks, so the folder is cleared only after LONGEST_SILENCE.
    }
    return channel;
  }

  private static String kernel() {
    SystemFiles real = new SystemFiles(Path.of("/"));
    return real.text("proc/sys/kernel/random/boot_id")
        .or(() -> real.macSetting("kern.bootsessionuuid"))
        .orElse(OWNER);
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
    try (FileChannel channel = FileChannel.open(lockOf(folder), WRITE)) {
      // An earlier release leaves the lock file empty.
      String kernel = Files.readString(lockOf(folder));
      boolean local = kernel.isEmpty() || kernel.equals(KERNEL);
      return local ? channel.tryLock() != null : isSilent(folder);
    } catch (IOException noLock) {
      return isSilent(folder);
    }
  }

  /** Whether it has been unused for too long. Each new scratch folder updates its modified time. */
  private static boolean isSilent(Path folder) {
    long changed = folder.toFile().lastModified();
    return changed > 0 && System.currentTimeMillis() - changed > LONGEST_SILENCE.toMillis();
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
