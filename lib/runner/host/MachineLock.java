package lib.runner.host;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import lib.results.BadInput;

/** Keeps a second runner off the machine. The kernel releases it however this process ends. */
public final class MachineLock implements AutoCloseable {
  private final FileChannel channel;

  private MachineLock(FileChannel channel) {
    this.channel = channel;
  }

  /** Takes the lock, or says who has it and what for. */
  public static MachineLock take(String purpose) throws IOException {
    // Not java.io.tmpdir, which can differ between users.
    Path file = SystemFiles.variable("HANDOFF_LOCK").orElse(Path.of("/tmp/handoff.lock"));
    createForEveryone(file);
    FileChannel channel = FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
    if (channel.tryLock() == null) {
      channel.close();
      throw new BadInput("another runner is using this machine: " + Files.readString(file));
    }
    String holder =
        "process %d of user %s, since %s, %s"
            .formatted(
                ProcessHandle.current().pid(),
                System.getProperty("user.name"),
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                purpose);
    channel.truncate(0).write(StandardCharsets.UTF_8.encode(holder));
    return new MachineLock(channel);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private static void createForEveryone(Path file) throws IOException {
    try {
      Files.setPosixFilePermissions(
          Files.createFile(file), PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (FileAlreadyExistsException fromAnEarlierRun) {
      // Never delete this file, or two processes could lock two different files.
    }
  }
}
