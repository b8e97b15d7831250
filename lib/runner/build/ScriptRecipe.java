package lib.runner.build;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.cli.Failure;
import lib.results.Format;
import lib.runner.catalog.Header;
import lib.runner.host.Fingerprint;
import lib.runner.host.Home;
import lib.runner.host.Scratch;
import lib.runner.host.Tool;
import org.apache.commons.io.file.PathUtils;

/**
 * Builds a script with JBang, and keeps the jar and its launch command: asking JBang again would
 * cost over half a second for each script.
 *
 * <p>The cache has two steps. The script's own content leads to the list of files that it includes,
 * and the content of them all leads to the jar.
 */
record ScriptRecipe(Home home, Path script) implements Recipe {
  private static final String INFO = "info.json";

  /** One jar then runs on every JDK from 21. {@code --release} would rule out --add-exports. */
  private static final List<String> FOR_JAVA_21 =
      List.of("-C=--source=21", "-C=--target=21", "-C=-Xlint:-options");

  /** The part of {@code jbang info tools} that a launch needs. */
  record Info(
      @JsonProperty("applicationJar") String jar,
      @JsonProperty("mainClass") String mainClass,
      @JsonProperty("dependencies") List<String> coordinates,
      @JsonProperty("resolvedDependencies") List<String> libraries,
      @JsonProperty("runtimeOptions") List<String> options,
      List<Resource> sources,
      List<Resource> files) {
    Info {
      coordinates = coordinates == null ? List.of() : coordinates;
      libraries = libraries == null ? List.of() : libraries;
      options = options == null ? List.of() : options;
      files = files == null ? List.of() : files;
    }

    List<Path> inputs() {
      return Stream.concat(sources.stream(), files.stream()).map(r -> Path.of(r.path())).toList();
    }
  }

  record Resource(@JsonProperty("backingResource") String path) {}

  @Override
  public String name() {
    return home.nameOf(script);
  }

  @Override
  public String downloads() throws IOException {
    return Header.read(script).words("DEPS").toString();
  }

  @Override
  public Optional<Built> cached() throws IOException {
    Path inputList = inputList();
    if (!Files.isRegularFile(inputList)) {
      return Optional.empty();
    }
    Fingerprint inputs =
        fingerprint(Files.readAllLines(inputList).stream().map(home.root()::resolve).toList());
    Path folder = folderOf(inputs);
    if (!Files.isDirectory(folder)) {
      return Optional.empty();
    }
    Info info = Format.JSON.readValue(folder.resolve(INFO).toFile(), Info.class);
    List<String> classPath = new ArrayList<>(info.libraries());
    classPath.addFirst(folder.resolve(Path.of(info.jar()).getFileName()).toString());
    if (!classPath.stream().map(Path::of).allMatch(Files::exists)) {
      PathUtils.deleteDirectory(folder);
      return Optional.empty();
    }
    List<String> command =
        List.of("-cp", String.join(File.pathSeparator, classPath), info.mainClass());
    return Optional.of(new Built(info.options(), command, versions(info), inputs));
  }

  @Override
  public void build() throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      Instant started = Instant.now();
      String into = "--build-dir=" + scratch.path();
      // Without C2, javac is done sooner. The class files are the same.
      List<String> build =
          new ArrayList<>(
              List.of("build", into, "--no-integrations", "-C=-J-XX:TieredStopAtLevel=1"));
      if (Header.read(script).words("JAVA").isEmpty()) {
        build.addAll(FOR_JAVA_21);
      }
      jbang(build);
      String json = jbang(List.of("info", "tools", into));
      Info info = Format.JSON.readValue(json, Info.class);
      if (info.mainClass() == null) {
        throw new Failure(name() + " has no main method, or several and no //MAIN line");
      }
      Fingerprint inputs = fingerprint(info.inputs());
      refuseEditsSince(started, info.inputs());
      Files.writeString(scratch.path().resolve(INFO), json);
      scratch.publishAs(folderOf(inputs));
      Files.write(inputList(), info.inputs().stream().map(home::nameOf).toList());
    }
  }

  private void refuseEditsSince(Instant started, List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      Instant edited = Files.getLastModifiedTime(input).toInstant();
      if (edited.isAfter(started) && edited.isBefore(Instant.now())) {
        throw new Failure(home.nameOf(input) + " was edited during the build; run this again");
      }
    }
  }

  private String jbang(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(home.jbang().toString(), "--quiet"));
    command.addAll(arguments);
    command.add(script.toString());
    Tool jbang = Tool.run(home.root(), command);
    if (jbang.status() != 0) {
      throw new Failure(name() + " does not build:\n" + (jbang.out() + jbang.err()).strip());
    }
    return jbang.out();
  }

  private Path inputList() throws IOException {
    return home.cache().resolve("scripts").resolve(fingerprint(List.of(script)).key() + ".inputs");
  }

  private Path folderOf(Fingerprint inputs) {
    // Two scripts that include each other have the same inputs.
    return home.cache().resolve("scripts").resolve(inputs.and(Map.of("main", name())).key());
  }

  private Fingerprint fingerprint(List<Path> files) throws IOException {
    return Fingerprint.of(home, files).and(Map.of("the JDK", Builds.JDK));
  }

  private static Map<String, String> versions(Info info) {
    Map<String, String> versions = new TreeMap<>();
    for (String coordinate : info.coordinates()) {
      String[] parts = coordinate.split(":", 3);
      if (parts.length == 3 && !coordinate.contains("/")) {
        versions.put(parts[0] + ":" + parts[1], parts[2]);
      }
    }
    return versions;
  }
}
