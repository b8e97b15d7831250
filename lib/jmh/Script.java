package lib.jmh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.results.BadInput;
import lib.results.Benchmark;
import lib.runner.build.store.Home;
import lib.runner.catalog.Header;
import lib.runner.host.Tool;
import org.apache.commons.lang3.StringUtils;

/** Writes the script that starts the driver, with a user's file of benchmarks if there is one. */
record Script(Optional<Path> file) implements Home.Generated {
  private static final String CORE = "org.openjdk.jmh:jmh-core:";
  private static final String PROCESSOR = "org.openjdk.jmh:jmh-generator-annprocess:";

  /** For a file that names no JMH. */
  private static final String VERSION = "1.37";

  private static final String TEXT =
      """
      //TIER stock
      //SOURCES ../../lib/jmh/driver/Driver.java
      //MAIN jmh
      %s
      class jmh {
        public static void main(String[] args) throws Exception {
          lib.jmh.driver.Driver.main(args);
        }
      }
      """;

  @Override
  public String folder() {
    return "workloads/" + Benchmark.JMH + "/";
  }

  @Override
  public Map<String, String> files(Optional<String> commit) throws IOException {
    String script = Benchmark.JMH + ".java";
    if (file.isEmpty()) {
      return Map.of(script, TEXT.formatted(""));
    }
    Optional<String> source = read(file.get(), commit);
    if (source.isEmpty()) {
      return Map.of();
    }
    String copy = "parts/" + file.get().getFileName();
    return Map.of(script, TEXT.formatted(headerFor(source.get())), copy, source.get());
  }

  private String headerFor(String source) {
    Header header = new Header(source.lines().toList());
    if (!header.words("SOURCES").isEmpty() || !header.words("FILES").isEmpty()) {
      throw new BadInput(
          "--jmh takes a file that stands alone, with no //SOURCES or //FILES; give other classes"
              + " to --classpath");
    }
    String version =
        header.words("DEPS").stream()
            .flatMap(word -> List.of(word.split(",", -1)).stream())
            .filter(word -> word.startsWith(CORE))
            .map(word -> StringUtils.substringAfter(word, CORE))
            .findFirst()
            .orElse(VERSION);
    // Otherwise it is compiled for JDK 21, so that --jdk can compare the two.
    boolean newer =
        header.words("JAVA").stream().anyMatch(word -> word.matches("(2[2-9]|[3-9]\\d).*"));
    return String.join(
        "\n",
        "//SOURCES parts/*.java",
        "//DEPS " + CORE + version + " " + PROCESSOR + version,
        "//COMPILE_OPTIONS -proc:full",
        newer ? "//JAVA 25+" : "",
        header.isPreview() ? "//PREVIEW" : "");
  }

  /** Empty if the commit lacks it. */
  private static Optional<String> read(Path file, Optional<String> commit) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new BadInput("--jmh " + file + ": no such file");
    }
    if (commit.isEmpty()) {
      return Optional.of(Files.readString(file, ISO_8859_1));
    }
    Tool git =
        Tool.run(
            file.resolveSibling(""),
            List.of("git", "show", commit.get() + ":./" + file.getFileName()));
    return Optional.of(new String(git.out().getBytes(UTF_8), ISO_8859_1))
        .filter(_ -> git.status() == 0);
  }
}
