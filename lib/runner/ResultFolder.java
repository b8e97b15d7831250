package lib.runner;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.results.BadInput;
import lib.results.Format;
import lib.results.Meta;
import lib.results.MetaFile;
import lib.results.RawFile;
import lib.results.Run;
import lib.results.WholeFile;

/** Writes a result set so that, whenever writing stops, what was written stays readable. */
public record ResultFolder(Path path) {
  private static final String PRIVATE_LOG = "private.log";
  private static final FileAttribute<?> OWNER_ONLY =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  /** The default place for output: {@code results/KIND-TIMESTAMP}. */
  public static Path namedAfter(String kind) {
    LocalDateTime now = LocalDateTime.now(ZoneId.systemDefault());
    return Path.of("results", kind + now.format(DateTimeFormatter.ofPattern("-uuuuMMdd-HHmmss")));
  }

  /** Refuses a folder that a new result set cannot go into. */
  public void requireUsable() {
    if (Files.exists(raw()) || Files.exists(path.resolve(Format.META))) {
      throw new BadInput(path + " already holds a run; choose another --out, or --resume it");
    }
    if (Files.exists(path.resolve(ResumeFile.FILE))) {
      throw new BadInput(path + " already holds a " + ResumeFile.FILE + "; choose another --out");
    }
    Path existing =
        Stream.iterate(path.toAbsolutePath(), Objects::nonNull, Path::getParent)
            .filter(Files::exists)
            .findFirst()
            .orElseThrow();
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new BadInput("cannot write to " + path + ": " + existing + " is no writable folder");
    }
  }

  void create(Meta meta, ResumeFile begun) throws IOException {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw new BadInput("cannot write to " + path + ": " + Cli.describe(e));
    }
    write(begun);
    Files.createFile(raw());
    write(meta);
  }

  /** Drops these files from the check that a resume makes for changed sources. */
  void forget(List<String> sources) throws IOException {
    if (sources.isEmpty()) {
      return;
    }
    // A pending interrupt would close the file.
    boolean interrupted = Thread.interrupted();
    ResumeFile begun = ResumeFile.read(path);
    if (sources.stream().anyMatch(begun.sources()::containsKey)) {
      write(begun.without(sources));
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public Meta meta() throws IOException {
    return MetaFile.read(path.resolve(Format.META));
  }

  void write(Meta meta) throws IOException {
    WholeFile.replace(path.resolve(Format.META), textOf(meta));
  }

  private void write(ResumeFile begun) throws IOException {
    WholeFile.replace(path.resolve(ResumeFile.FILE), textOf(begun), OWNER_ONLY);
  }

  /** Adds a line that quotes the user's flags or code to the file that only they can read. */
  void keepPrivately(String line) throws IOException {
    Path log = path.resolve(PRIVATE_LOG);
    if (!Files.exists(log)) {
      Files.createFile(log, OWNER_ONLY);
    }
    try (var out = new FileOutputStream(log.toFile(), true)) {
      out.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }

  /** Unlike a channel, this file is not closed by an interrupt, which would tear the line. */
  public void append(Run run) throws IOException {
    byte[] line = (run.line() + "\n").getBytes(StandardCharsets.UTF_8);
    try (RandomAccessFile file = new RandomAccessFile(raw().toFile(), "rw")) {
      long whole = file.length();
      try {
        file.seek(whole);
        file.write(line);
        file.getFD().sync();
      } catch (IOException e) {
        file.setLength(whole);
        throw new IOException(raw() + ": " + e.getMessage(), e);
      }
    }
  }

  /** The runs so far. A torn last line is cut off, so that the next one starts clean. */
  public List<Run> recover() throws IOException {
    return RawFile.readAndMend(raw(), warning -> System.err.println("warning: " + warning));
  }

  private static String textOf(Object content) throws IOException {
    return Format.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(content);
  }

  private Path raw() {
    return path.resolve(Format.RAW);
  }
}
