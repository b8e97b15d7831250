package lib.runner.catalog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A script and the files that its header lines include, depth first, as JBang reads them. */
public final class Sources {
  /** A word with one of these is a library, a URL, a property or a glob that is left to JBang. */
  private static final String NOT_IN_A_PATH = ":${}[]\\\0";

  private static final Pattern SEPARATORS = Pattern.compile("[,;]");

  private final Path script;
  private final List<String> keys;
  private final Map<Path, Header> headers = new LinkedHashMap<>();
  private boolean anyMissing;

  private Sources(Path script, List<String> keys) throws IOException {
    this.script = script.toAbsolutePath().normalize();
    this.keys = keys;
    add(this.script);
  }

  /** The files that are compiled together with the script. */
  public static Sources compiledWith(Path script) throws IOException {
    return new Sources(script, List.of("SOURCES"));
  }

  /** Also includes the source files in {@code //DEPS} lines, which get jars of their own. */
  public static Sources neededBy(Path script) throws IOException {
    return new Sources(script, List.of("SOURCES", "DEPS"));
  }

  /** The script comes first. */
  public List<Path> files() {
    return List.copyOf(headers.keySet());
  }

  /** The files, and what their {@code //FILES} lines put in the jar. */
  public List<Path> inputs() throws IOException {
    List<Path> inputs = new ArrayList<>(files());
    for (Map.Entry<Path, Header> file : headers.entrySet()) {
      for (String word : listed(file.getValue(), List.of("FILES"))) {
        inputs.addAll(namedBy(word.substring(word.indexOf('=') + 1), file.getKey()));
      }
    }
    return inputs;
  }

  /**
   * What it includes from its own family's folder, directly or through a sibling: names or globs,
   * relative to that folder.
   */
  public List<String> siblings() throws IOException {
    Path folder = script.resolveSibling(".").normalize();
    Set<String> siblings = new LinkedHashSet<>();
    for (Map.Entry<Path, Header> file : headers.entrySet()) {
      if (file.getKey().startsWith(folder)) {
        for (String word : listed(file.getValue(), keys)) {
          if (namedBy(word, file.getKey()).stream().anyMatch(named -> named.startsWith(folder))) {
            siblings.add(
                folder.relativize(file.getKey().resolveSibling(word).normalize()).toString());
          }
        }
      }
    }
    siblings.remove(folder.relativize(script).toString());
    return List.copyOf(siblings);
  }

  /** The words of this key, in all the files. */
  public List<String> words(String key) {
    return headers.values().stream().flatMap(header -> header.words(key).stream()).toList();
  }

  /** The libraries that the files name. */
  public List<String> coordinates() {
    return headers.values().stream()
        .flatMap(header -> listed(header, List.of("DEPS")).stream())
        .filter(word -> word.contains(":"))
        .distinct()
        .toList();
  }

  /** A word of a {@code //DEPS} line that names a folder, or a file that is not there. */
  public Optional<String> strayDependency() {
    return headers.entrySet().stream()
        .flatMap(
            file ->
                listed(file.getValue(), List.of("DEPS")).stream()
                    .filter(word -> !StringUtils.containsAny(word, NOT_IN_A_PATH + "\"'"))
                    .filter(word -> !Files.isRegularFile(file.getKey().resolveSibling(word))))
        .findFirst();
  }

  /** Whether JBang would find exactly these files and words. */
  public boolean arePlain() {
    return !anyMissing && headers.values().stream().allMatch(Header::isPlain);
  }

  private void add(Path file) throws IOException {
    if (headers.containsKey(file)) {
      return;
    }
    Header header = Header.read(file);
    headers.put(file, header);
    for (String word : listed(header, keys)) {
      List<Path> named = namedBy(word, file);
      anyMissing |= named.isEmpty() && !StringUtils.containsAny(word, ":*");
      for (Path included : named) {
        add(included);
      }
    }
  }

  private static List<String> listed(Header header, List<String> keys) {
    return keys.stream()
        .flatMap(key -> header.words(key).stream())
        .flatMap(SEPARATORS::splitAsStream)
        .filter(word -> !word.isEmpty())
        .toList();
  }

  /** The files that a name, a folder or a glob stands for in a header line of {@code file}. */
  private static List<Path> namedBy(String word, Path file) throws IOException {
    if (StringUtils.containsAny(word, NOT_IN_A_PATH)) {
      return List.of();
    }
    int wildcard = StringUtils.indexOfAny(word, "*?");
    if (wildcard >= 0) {
      int start = word.lastIndexOf('/', wildcard) + 1;
      return matches(word.substring(start), file.resolveSibling(word.substring(0, start)));
    }
    Path named = file.resolveSibling(word).normalize();
    return Files.isRegularFile(named) ? List.of(named) : matches("**", named);
  }

  private static List<Path> matches(String glob, Path folder) throws IOException {
    Path base = folder.normalize();
    if (!Files.isDirectory(base)) {
      return List.of();
    }
    PathMatcher matcher = base.getFileSystem().getPathMatcher("glob:" + glob);
    int depth = glob.contains("**") ? Integer.MAX_VALUE : Path.of(glob).getNameCount();
    try (Stream<Path> tree = Files.walk(base, depth)) {
      return tree.filter(file -> matcher.matches(base.relativize(file)))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }
}
