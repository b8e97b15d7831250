package lib.runner;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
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
import lib.runner.build.store.Home;
import lib.runner.catalog.Shipped;
import org.apache.commons.io.function.IOPredicate;

/** Writes a result set so that, whenever writing stops, what was written stays readable. */
public record ResultFolder(Path path) {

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
    PrivateFolder.of(meta.setId()).write(begun);
    Files.createFile(raw());
    write(meta);
  }

  public Meta meta() throws IOException {
    return MetaFile.read(path.resolve(Format.META));
  }

  void write(Meta meta) throws IOException {
    WholeFile.replace(
        path.resolve(Format.META),
        Format.JSON.writerWithDefaultPrettyPrinter().writeValueAsString(meta));
  }

  /** How its run was started. */
  public ResumeFile begun() throws IOException {
    if (!Files.isRegularFile(path.resolve(Format.META))) {
      throw new BadInput(path + " holds no run to resume: it has no " + Format.META);
    }
    Meta meta = meta();
    PrivateFolder kept = PrivateFolder.of(meta.setId());
    if (kept.takeFrom(path)) {
      // Handoff's own files have changed since that release, and its run must still go on.
      Home home = Home.find();
      IOPredicate<String> isOurs =
          source ->
              source.equals(ResumeFile.RUNNER)
                  || source.startsWith("lib/")
                  || (Shipped.lists(source)
                      && Shipped.isUnchanged(home, home.root().resolve(source)));
      kept.forget(isOurs.asPredicate());
      write(
          meta.complete()
              ? meta
              : meta.noting(List.of("an earlier release of Handoff made the first runs")));
    }
    if (!Files.isRegularFile(kept.resumeFile())) {
      throw new BadInput(
          path
              + " cannot be resumed by this user on this machine: there is no "
              + kept.resumeFile());
    }
    return ResumeFile.read(kept.resumeFile());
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

  private Path raw() {
    return path.resolve(Format.RAW);
  }
}
