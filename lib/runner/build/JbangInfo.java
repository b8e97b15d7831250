package lib.runner.build;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The part of {@code jbang info tools} that a build needs. */
record JbangInfo(
    @JsonProperty("applicationJar") String jar,
    @JsonProperty("mainClass") @Nullable String mainClass,
    @JsonProperty("dependencies") List<String> coordinates,
    @JsonProperty("resolvedDependencies") List<String> libraries,
    @JsonProperty("runtimeOptions") List<String> options,
    List<Resource> sources,
    List<Resource> files) {

  JbangInfo {
    coordinates = coordinates == null ? List.of() : coordinates;
    libraries = libraries == null ? List.of() : libraries;
    options = options == null ? List.of() : options;
    files = files == null ? List.of() : files;
  }

  record Resource(@JsonProperty("backingResource") String path) {}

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
