package lib.runner.build.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lib.runner.catalog.Sources;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/**
 * Copies of the shipped files that a user's scripts include, in the user's folder, so that JBang
 * finds them there. A last line marks each. One that the user edits becomes theirs.
 */
public final class Borrowed {
  private static final String MARK =
      "// Handoff copied this here, so that scripts run alone, and renews it unless you edit it: ";

  private Borrowed() {}

  /** Brings the user's folder up to date with what its scripts need of the shipped files. */
  public static void update(Home home) throws IOException {
    Optional<Home.Overlay> overlay =
        home.overlay()
            .filter(
                both ->
                    Files.isDirectory(both.own().resolve("workloads"))
                        && Files.isWritable(both.own()));
    if (overlay.isEmpty()) {
      return;
    }
    Path own = overlay.get().own();
    Set<String> needed = new TreeSet<>();
    for (Path script : Fingerprint.sourcesIn(own.resolve("workloads"))) {
      Path merged = home.root().resolve(own.relativize(script));
      if (FilenameUtils.isExtension(script.toString(), "java", "kt") && Files.exists(merged)) {
        Sources.neededBy(merged).files().forEach(file -> needed.add(home.nameOf(file)));
      }
    }
    for (String name : needed) {
      Path copy = own.resolve(name);
      Path shipped = overlay.get().shipped().resolve(name);
      if (!name.startsWith("..")
          && Files.exists(shipped)
          && (!Files.exists(copy) || isUnedited(copy))) {
        write(copy, Files.readString(shipped, ISO_8859_1));
      }
    }
    for (String folder : List.of("lib/harness", "lib/tuned")) {
      if (needed.stream().anyMatch(name -> name.startsWith(folder + "/"))
          && !Files.exists(own.resolve(folder + "/.gitignore"))) {
        Files.writeString(own.resolve(folder + "/.gitignore"), "*\n");
      }
    }
  }

  private static void write(Path copy, String text) throws IOException {
    String marked = text + MARK + hashOf(text) + "\n";
    if (!Files.exists(copy) || !Files.readString(copy, ISO_8859_1).equals(marked)) {
      PathUtils.createParentDirectories(copy);
      Files.writeString(copy, marked, ISO_8859_1);
    }
  }

  static boolean isMarked(Path file) {
    return textOf(file).contains(MARK);
  }

  static boolean isUnedited(Path file) {
    return isUnedited(textOf(file));
  }

  /** Git may have changed its line ends. */
  static boolean isUnedited(String marked) {
    String text = marked.replace("\r\n", "\n");
    return StringUtils.substringAfterLast(text, MARK)
        .strip()
        .equals(hashOf(StringUtils.substringBeforeLast(text, MARK)));
  }

  private static String textOf(Path file) {
    return Files.isRegularFile(file) ? Uncheck.get(() -> Files.readString(file, ISO_8859_1)) : "";
  }

  private static String hashOf(String text) {
    return DigestUtils.sha256Hex(text).substring(0, 8);
  }
}
