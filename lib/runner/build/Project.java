package lib.runner.build;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.runner.catalog.Header;
import lib.runner.catalog.Sources;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** What a script's header lines amount to: the part of {@code jbang info tools} that we need. */
record Project(
    @JsonProperty("applicationJar") String jar,
    @JsonProperty("mainClass") @Nullable String mainClass,
    @JsonProperty("dependencies") List<String> coordinates,
    @JsonProperty("resolvedDependencies") List<String> libraries,
    @JsonProperty("runtimeOptions") List<String> options,
    List<Resource> sources,
    List<Resource> files) {

  Project {
    coordinates = coordinates == null ? List.of() : coordinates;
    libraries = libraries == null ? List.of() : libraries;
    options = options == null ? List.of() : options;
    files = files == null ? List.of() : files;
  }

  record Resource(@JsonProperty("backingResource") String path) {}

  /** Gives JBang's answer for plain header lines without starting JBang, which takes a second. */
  static Project of(Sources plain, List<String> coordinates, Jbang jbang) throws IOException {
    Path script = jbang.script();
    return new Project(
        FilenameUtils.getBaseName(script.toString()) + ".jar",
        Header.read(script).words("MAIN").stream().findFirst().orElse(null),
        coordinates,
        jbang.librariesOf(coordinates),
        plain.words("RUNTIME_OPTIONS"),
        plain.files().stream().map(file -> new Resource(file.toString())).toList(),
        List.of());
  }

  String jarName() {
    return Path.of(jar).getFileName().toString();
  }

  List<Path> inputs() {
    return Stream.concat(sources.stream(), files.stream()).map(r -> Path.of(r.path())).toList();
  }

  /** The version of each {@code group:artifact} that the header lines name. */
  Map<String, String> versions() {
    Map<String, String> versions = new TreeMap<>();
    for (String coordinate : coordinates) {
      String[] parts = coordinate.split(":", 3);
      if (parts.length == 3 && !coordinate.contains("/")) {
        versions.put(parts[0] + ":" + parts[1], parts[2]);
      }
    }
    return versions;
  }
}
