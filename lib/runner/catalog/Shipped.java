//FILES lib/runner/catalog/shipped.sha256=../../../install/shipped.sha256

package lib.runner.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import org.apache.commons.io.IOUtils;

/** Tells Handoff's own scripts and peers from a user's, and from those that a user has edited. */
public final class Shipped {
  /**
   * The start of each file's hash, by its name in the checkout. install/shipped writes the list.
   */
  private static final Map<String, String> HASHES = load();

  private Shipped() {}

  /** Whether a file of this name is shipped, whatever it holds now. */
  public static boolean lists(String name) {
    return HASHES.containsKey(name);
  }

  public static boolean isUnchanged(Home home, Path file) throws IOException {
    String hash = HASHES.get(home.nameOf(file));
    return hash != null && Fingerprint.hashOf(file).startsWith(hash);
  }

  /** Whether all that it is built from, but for the harness, is as it was shipped. */
  public static boolean isUnchanged(Home home, Program program) throws IOException {
    Home builtIn = program.change().map(change -> change.builtIn(home)).orElse(home);
    List<Path> files = new ArrayList<>();
    if (program instanceof Program.Peer peer) {
      files.addAll(Fingerprint.sourcesIn(peer.folder()));
    } else if (program instanceof Program.Script script
        && script.classPath().entries().isEmpty()
        && Files.exists(script.file())) {
      files.addAll(Sources.neededBy(script.file()).inputs());
      files.removeIf(file -> builtIn.nameOf(file).startsWith("lib/harness/"));
    }
    for (Path file : files) {
      if (!isUnchanged(builtIn, file)) {
        return false;
      }
    }
    return !files.isEmpty();
  }

  private static Map<String, String> load() {
    try {
      return IOUtils.resourceToString("/lib/runner/catalog/shipped.sha256", UTF_8)
          .lines()
          .map(line -> line.split(" ", 2))
          .collect(toMap(words -> words[1], words -> words[0]));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
