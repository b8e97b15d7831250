package lib.jmh;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import lib.cli.Failure;
import lib.jmh.driver.Listing;
import lib.runner.build.Built;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.build.store.Seal;
import lib.runner.catalog.ArgumentFiles;
import lib.runner.catalog.Program;
import lib.runner.host.Tool;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.SerializationUtils;

/**
 * Asks a build for its benchmarks, on its JDK, since a fork's options depend on both.
 *
 * @param folder where the command was typed, which is where JMH reads {@code .hotspot_compiler}
 */
record Lister(Home home, Path folder) {
  List<Listing> list(Program.Script script, Built built) throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      Path list = scratch.path().resolve("benchmarks");
      List<String> command = new ArrayList<>(built.launchOn(script.javaHome()));
      command.addAll(List.of(Listing.LIST_INTO, list.toString()));
      Tool driver = Tool.run(folder, ArgumentFiles.shortened(command, scratch.path()));
      if (driver.status() != 0) {
        String whose =
            script
                .change()
                .map(change -> " of --" + change.flag() + " " + change.name())
                .orElse("");
        throw new Failure("JMH cannot list the benchmarks" + whose + ":\n" + driver.err().strip());
      }
      return SerializationUtils.deserialize(Files.readAllBytes(list));
    }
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
}
