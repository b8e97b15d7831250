package lib.jmh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lib.cli.Failure;
import lib.jmh.driver.Benchmark;
import lib.runner.catalog.ArgumentFiles;
import lib.runner.host.Home;
import lib.runner.host.Scratch;
import lib.runner.host.Seal;
import lib.runner.host.Tool;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.SerializationUtils;

/** Asks each build for its benchmarks, on each JDK, since a fork's options depend on both. */
final class Lister {
  private final Home home;
  private final Path folder;
  private final Map<List<String>, Listing> known = new HashMap<>();

  private record Listing(List<Benchmark> benchmarks, String error) {}

  /** JMH reads {@code .hotspot_compiler} in the folder where the command was typed. */
  Lister(Home home, Path folder) {
    this.home = home;
    this.folder = folder;
  }

  List<Benchmark> require(List<String> launch) {
    Listing listing = known.computeIfAbsent(launch, this::list);
    if (!listing.error.isEmpty()) {
      throw new Failure("JMH cannot list the benchmarks:\n" + listing.error);
    }
    return listing.benchmarks;
  }

  /** None if this build cannot list them. A run of it then fails, and says why. */
  List<Benchmark> in(List<String> launch) {
    return known.computeIfAbsent(launch, this::list).benchmarks;
  }

  Path fileWith(String hints) {
    Path kept = home.cache().resolve("families").resolve(DigestUtils.sha256Hex(hints));
    try (Scratch scratch = Scratch.in(home)) {
      if (!Seal.holds(kept)) {
        Files.writeString(scratch.path().resolve("hints"), hints);
        scratch.publishAs(kept);
      }
      return kept.resolve("hints");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Listing list(List<String> launch) {
    try (Scratch scratch = Scratch.in(home)) {
      Path list = scratch.path().resolve("benchmarks");
      List<String> command = new ArrayList<>(launch);
      command.addAll(List.of(Benchmark.LIST_INTO, list.toString()));
      Tool driver = Tool.run(folder, ArgumentFiles.shortened(command, scratch.path()));
      return driver.status() == 0
          ? new Listing(SerializationUtils.deserialize(Files.readAllBytes(list)), "")
          : new Listing(List.of(), "exit status " + driver.status() + "\n" + driver.err().strip());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
