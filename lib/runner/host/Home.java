package lib.runner.host;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lib.results.BadInput;

/**
 * The checkout, and the cache of what has been built from it.
 *
 * @param jbang the one that started this process, so that scripts are built by the same
 */
public record Home(Path root, Path cache, Path jbang) {
  /** JBang does not tell a script where it is, so the launcher does, or the current folder. */
  public static Home find() {
    Path start = variable("HANDOFF_HOME").orElse(Path.of("")).toAbsolutePath();
    Path root =
        Stream.iterate(start, Objects::nonNull, Path::getParent)
            .filter(folder -> Files.isDirectory(folder.resolve("lib/harness")))
            .findFirst()
            .orElseThrow(
                () -> new BadInput("run this inside Handoff's folder, or set HANDOFF_HOME to it"));
    Path caches =
        variable("XDG_CACHE_HOME")
            .or(() -> variable("HOME").map(home -> home.resolve(".cache")))
            .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    Path jbang =
        variable("JBANG_LAUNCH_CMD").filter(Files::isExecutable).orElse(root.resolve("jbang"));
    return new Home(root, caches.toAbsolutePath().resolve("handoff"), jbang);
  }

  /** A copy of the checkout. Builds are cached by content, so the two share them. */
  Home at(Path copy) {
    return new Home(copy, cache, jbang);
  }

  /** What tells a copy's files from the checkout's in a message: nothing, for the checkout. */
  public String remark() {
    return root.startsWith(cache.resolve("copies")) ? " (a variant's copy)" : "";
  }

  /** A file's name for messages and result files: relative to the checkout. */
  public String nameOf(Path file) {
    return root.relativize(file.toAbsolutePath().normalize()).toString();
  }

  static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(text -> !text.isEmpty()).map(Path::of);
  }
}
