package lib.runner.catalog;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The lines of a script that read {@code //KEY word word}. */
public record Header(List<String> lines) {
  public static Header read(Path script) throws IOException {
    // Bytes that are no UTF-8 are the compiler's to report, and only if the script is chosen.
    String source = new String(Files.readAllBytes(script), StandardCharsets.UTF_8);
    return new Header(source.lines().filter(line -> line.startsWith("//")).toList());
  }

  /** The words of every line with this key, up to any comment. */
  public List<String> words(String key) {
    return lines.stream()
        .map(line -> List.of(line.strip().split("\\s+")))
        .filter(words -> words.getFirst().equals("//" + key))
        .flatMap(words -> words.stream().skip(1).takeWhile(word -> !word.equals("//")))
        .toList();
  }

  /** The same for a list of names, which commas may separate too. */
  List<String> names(String key) {
    return words(key).stream()
        .flatMap(word -> Stream.of(word.split(",")))
        .map(Names::fold)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  Optional<String> name(String key) {
    return names(key).stream().findFirst();
  }

  /** The coordinates in {@code //DEPS} of a script, and of the files that it includes by name. */
  public static List<String> libraries(Path script) throws IOException {
    List<Path> files = new ArrayList<>(List.of(script.normalize()));
    List<String> libraries = new ArrayList<>();
    for (int next = 0; next < files.size(); next++) {
      Header header = read(files.get(next));
      for (String word :
          Stream.of("DEPS", "SOURCES").flatMap(key -> header.words(key).stream()).toList()) {
        Path included = files.get(next).resolveSibling(word).normalize();
        if (!Files.isRegularFile(included)) {
          libraries.addAll(List.of(word.split(",")));
        } else if (!files.contains(included)) {
          files.add(included);
        }
      }
    }
    return libraries;
  }
}
