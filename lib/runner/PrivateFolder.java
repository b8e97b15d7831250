package lib.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Predicate;
import lib.results.Format;
import lib.results.WholeFile;
import lib.runner.host.SystemFiles;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Keeps what a result folder must not hold, since people pass that on whole: the flags as they were
 * typed, and what programs printed. Only the user can read it.
 */
public record PrivateFolder(Path path) {
  private static final String LOG = "private.log";
  private static final FileAttribute<?> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  /** A set's id is in a file that anyone may have written, so it is hashed into a name. */
  public static PrivateFolder of(String setId) {
    Path state =
        SystemFiles.variable("XDG_STATE_HOME")
            .orElse(
                SystemFiles.variable("HOME")
                    .orElse(Path.of(System.getProperty("user.home")))
                    .resolve(".local/state"));
    return new PrivateFolder(
        state
            .toAbsolutePath()
            .resolve("handoff")
            .resolve(DigestUtils.sha256Hex(setId).substring(0, 16)));
  }

  public Path log() {
    return path.resolve(LOG);
  }

  public Path resumeFile() {
    return path.resolve(ResumeFile.FILE);
  }

  private void create() throws IOException {
    Files.createDirectories(
        path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  void write(ResumeFile begun) throws IOException {
    create();
    WholeFile.replace(
        resumeFile(),
        Format.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(begun),
        OWNER_ONLY);
  }

  /** Adds a line that quotes the user's flags or code. */
  void keep(String line) throws IOException {
    if (!Files.exists(log())) {
      Files.createFile(log(), OWNER_ONLY);
    }
    // Unlike a channel, this stream is not closed by an interrupt.
    try (var out = new FileOutputStream(log().toFile(), true)) {
      out.write((line + "\n").getBytes(UTF_8));
    }
  }

  /** Drops these files from the check that a resume makes for changed sources. */
  void forget(Predicate<String> sources) throws IOException {
    // A pending interrupt would close the file.
    boolean interrupted = Thread.interrupted();
    write(ResumeFile.read(resumeFile()).without(sources));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Moves in the files that release 0.1.0 kept in the result folder. False if it has none. */
  boolean takeFrom(Path results) throws IOException {
    if (!Files.isRegularFile(results.resolve(ResumeFile.FILE))) {
      return false;
    }
    create();
    for (String name : List.of(LOG, ResumeFile.FILE)) {
      if (Files.exists(results.resolve(name))) {
        Files.move(results.resolve(name), path.resolve(name), StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return true;
  }
}
