package lib.runner.catalog;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The lines of a script that read {@code //KEY word word}. */
public record Header(List<String> lines) {
  /** JBang also takes libraries from this annotation, wherever it stands. */
  private static final String GRAB = "@" + "Grab";

  private static final Pattern KEYED = Pattern.compile("//[A-Z_:]+(\\s.*)?");
  private static final String FILE = "[\\w./+-]+\\.java";
  private static final String KOTLIN_FILE = "[\\w./+-]+\\.kt";
  private static final String FILES_OF_A_FOLDER = "([\\w./+?-]+/)?\\*\\.java";
  private static final String RELEASE = "[\\w.-]+:[\\w.-]+:\\d[\\w.-]*(?<!SNAPSHOT)";

  /** Keys and words with no quotes, properties, URLs or version ranges for JBang to interpret. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "//(%s)(\\s+//\\s.*)?\\s*"
              .formatted(
                  String.join(
                      "|",
                      "(TIER|TASK|TWEAKS|CHOICES|DESCRIPTION)\\s.*",
                      "PREVIEW",
                      "JAVA\\s+2[1-5]\\+",
                      "KOTLIN\\s+\\d[\\w.-]*",
                      "MAIN\\s+[a-zA-Z_]\\w*(\\.[a-zA-Z_]\\w*)*",
                      "SOURCES(\\s+(" + FILE + "|" + KOTLIN_FILE + "|" + FILES_OF_A_FOLDER + "))+",
                      "DEPS(\\s+(" + RELEASE + "|" + FILE + "))+",
                      "COMPILE_OPTIONS(\\s+--add-(exports|modules)=[\\w./=,-]+)+",
                      "RUNTIME_OPTIONS(\\s+-[^\\s'\"$]+)+")));

  public static Header read(Path script) throws IOException {
    // Bytes that are no UTF-8 are the compiler's to report, and only if the script is chosen.
    String source = new String(Files.readAllBytes(script), StandardCharsets.UTF_8);
    return new Header(
        source.lines().filter(line -> line.startsWith("//") || line.contains(GRAB)).toList());
  }

  /** Whether {@link #words} reads every line exactly as JBang does, and no other key is used. */
  public boolean isPlain() {
    return lines.stream()
        .filter(line -> KEYED.matcher(line).matches() || line.contains(GRAB))
        .allMatch(line -> PLAIN.matcher(line).matches());
  }

  /** The words of every line with this key, up to any comment. */
  public List<String> words(String key) {
    return lines.stream()
        .map(line -> List.of(line.strip().split("\\s+")))
        .filter(words -> words.getFirst().equals("//" + key))
        .flatMap(words -> words.stream().skip(1).takeWhile(word -> !word.equals("//")))
        .toList();
  }

  /** Whether it uses preview features, and so runs only on the JDK that compiled it. */
  public boolean isPreview() {
    return lines.stream().anyMatch(line -> line.matches("//PREVIEW(\\s.*)?"));
  }

  boolean namesLibrary() {
    return words("DEPS").stream().anyMatch(word -> !word.endsWith(".java"));
  }

  /** Like {@link #words}, but also splits at commas, and folds each name. */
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
}
