package lib.runner.build.store;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.file.PathUtils;

/** A temporary folder. A build fills one and then publishes it, so the cache has no half builds. */
public record Scratch(Path path) implements AutoCloseable {
  public static Scratch in(Home home) throws IOException {
    return new Scratch(ScratchSpace.newFolder(home.cache()));
  }

  /** Moves it into the cache, where {@link Seal#holds} finds it. */
  public void publishAs(Path target) throws IOException {
    Seal.write(path);
    Files.createDirectories(target.getParent());
    Cache.use(target);
    try {
      Files.move(path, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      // Another process may have published the same content first.
      if (!Files.isDirectory(target)) {
        throw e;
      }
    }
    Cache.trimBeside(target);
  }

  @Override
  public void close() throws IOException {
    if (Files.exists(path)) {
      PathUtils.deleteDirectory(path);
    }
  }
}
