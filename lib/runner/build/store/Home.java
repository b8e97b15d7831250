package lib.runner.build.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import lib.results.BadInput;
import lib.runner.host.SystemFiles;

/**
 * The scripts and peers, and the cache of what has been built from them.
 *
 * @param root the checkout, or a copy in the cache
 * @param jbang the one that started this process, so that scripts are built by the same
 * @param overlay what the root was merged from, if the user has scripts or peers of their own
 */
public record Home(Path root, Path cache, Path jbang, Optional<Overlay> overlay) {
  /** Two folders that each have a {@code workloads} or {@code peers}. */
  public record Overlay(Path shipped, Path own, Optional<Generated> generated) {}

  /** A family's scripts that are written from the user's files, and count as the user's own. */
  public interface Generated {
    /** Such as {@code workloads/NAME/}. */
    String folder();

    /** Each text in Latin-1, by its name in that folder: now, or as of a commit. */
    Map<String, String> files(Optional<String> commit) throws IOException;
  }

  public Home(Path root, Path cache, Path jbang) {
    this(root, cache, jbang, Optional.empty());
  }

  /** Where install/Bundle.java puts the scripts and peers in the jar of the installed commands. */
  private static final String BUNDLE = "/handoff";

  /**
   * JBang does not tell a script where it is, so this looks for a checkout at or above {@code
   * HANDOFF_HOME}, which the launcher sets, or else the current folder. Without one, it unpacks the
   * scripts in the installed jar. Scripts and peers in the current folder are laid over either.
   */
  public static Home find() {
    Path here = Path.of("").toAbsolutePath();
    Optional<Path> checkout =
        Stream.iterate(
                SystemFiles.variable("HANDOFF_HOME").orElse(here).toAbsolutePath(),
                Objects::nonNull,
                Path::getParent)
            .filter(Home::isCheckout)
            .findFirst();
    Path caches =
        SystemFiles.variable("XDG_CACHE_HOME")
            .or(() -> SystemFiles.variable("HOME").map(home -> home.resolve(".cache")))
            .orElse(Path.of(System.getProperty("user.home"), ".cache"));
    Path jbang =
        SystemFiles.variable("JBANG_LAUNCH_CMD")
            .filter(Files::isExecutable)
            .or(() -> checkout.map(root -> root.resolve("jbang")))
            .orElse(Path.of("jbang"));
    Home home = new Home(checkout.orElse(here), caches.toAbsolutePath().resolve(Cache.NAME), jbang);
    try {
      Home shipped = checkout.isPresent() ? home : unbundled(home);
      boolean hasOwn = !isCheckout(here) && !Copies.ownFoldersIn(here, shipped.root).isEmpty();
      Optional<Path> own = Optional.of(here).filter(_ -> hasOwn);
      if (own.isEmpty()) {
        return shipped;
      }
      Path merged = new Copies(home).merged(shipped.root, own, Map.of()).root;
      return new Home(
          merged,
          home.cache,
          jbang,
          Optional.of(new Overlay(shipped.root, here, Optional.empty())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Home unbundled(Home home) throws IOException {
    URL harness = Home.class.getResource(BUNDLE + "/lib/harness/Harness.java");
    if (harness == null) {
      throw new BadInput("run this inside Handoff's folder, or set HANDOFF_HOME to it");
    }
    try (FileSystem jar = FileSystems.newFileSystem(URI.create(harness.toString()), Map.of())) {
      return new Copies(home).merged(jar.getPath(BUNDLE), Optional.empty(), Map.of());
    }
  }

  private static boolean isCheckout(Path folder) {
    return Files.isDirectory(folder.resolve("lib/harness"))
        && !Borrowed.isMarked(folder.resolve("lib/harness/Harness.java"));
  }

  /** A copy of the checkout. Builds are cached by content, so the two share them. */
  Home at(Path copy) {
    return new Home(copy, cache, jbang);
  }

  /** Whether the user wrote this file or folder. In a checkout, any may be theirs. */
  public boolean isUsers(Path file) {
    String name = nameOf(file);
    return overlay
            .flatMap(Overlay::generated)
            .filter(made -> name.startsWith(made.folder()))
            .isPresent()
        || overlay
            .map(
                both ->
                    Files.exists(both.own().resolve(name))
                        && !Borrowed.isUnedited(both.own().resolve(name)))
            .orElse(!isCopy());
  }

  public boolean isCopy() {
    return root.startsWith(cache.resolve(Copies.FOLDER));
  }

  /** A file's name for messages and result files: relative to the checkout. */
  public String nameOf(Path file) {
    return root.relativize(file.toAbsolutePath().normalize()).toString();
  }
}
