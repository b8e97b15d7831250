package lib.runner.build;

import com.fasterxml.jackson.core.JsonProcessingException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import lib.cli.Failure;
import lib.results.Format;
import lib.results.JsonFile;
import lib.runner.build.store.Cache;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.build.store.Seal;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Sources;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a script's jar and its launch command.
 *
 * <p>A lookup has two steps. The hash of the files that the header lines name finds a stored list
 * of any other files that JBang used, such as downloaded ones. The hash of both sets finds the jar.
 */
record JarCache(Home home, Path script, ClassPath classes) {
  private static final String LAUNCH = "launch.json";

  /** How to start a jar, which is given by its file name. Without a main class it is a library. */
  record Launch(
      String jar,
      @Nullable String mainClass,
      List<String> libraries,
      List<String> options,
      Map<String, String> versions) {
    Launch {
      JsonFile.require("jar", jar);
      JsonFile.require("libraries", libraries);
      JsonFile.require("options", options);
      JsonFile.require("versions", versions);
    }
  }

  /** A compiled jar, and the files that it was compiled from. */
  record Compiled(Launch launch, List<Path> inputs) {}

  interface Compiler {
    Compiled compileInto(Path folder) throws IOException;
  }

  /** A build in the cache. */
  record Entry(Path folder, Launch launch, List<Path> inputs, Fingerprint from) {
    Path jar() {
      return folder.resolve(launch.jar());
    }

    List<String> classPath() {
      List<String> classPath = new ArrayList<>(launch.libraries());
      classPath.addFirst(jar().toString());
      return classPath;
    }
  }

  /** The program built from the sources as they are now, if there is one. */
  Optional<Built> program() throws IOException {
    return find().map(this::asProgram);
  }

  Optional<Entry> find() throws IOException {
    List<Path> named = Sources.neededBy(script).inputs();
    Fingerprint ofNamed = fingerprint(named);
    Optional<List<String>> names = listOfOthers(ofNamed).read();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    List<Path> others = names.get().stream().map(home.root()::resolve).toList();
    Fingerprint from = ofNamed.and(fingerprint(others).parts());
    Path folder = folderOf(from);
    if (!Seal.holds(folder)) {
      return Optional.empty();
    }
    Optional<Entry> entry =
        launchIn(folder)
            .map(launch -> new Entry(folder, launch, both(named, others), from))
            .filter(found -> found.classPath().stream().map(Path::of).allMatch(Cache::use));
    if (entry.isEmpty()) {
      PathUtils.deleteDirectory(folder);
    }
    return entry;
  }

  private static Optional<Launch> launchIn(Path folder) throws IOException {
    try {
      return Optional.of(JsonFile.read(folder.resolve(LAUNCH), Launch.class));
    } catch (JsonProcessingException damaged) {
      return Optional.empty();
    }
  }

  Entry fill(Compiler compiler) throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      Instant started = Instant.now();
      List<Path> named = Sources.neededBy(script).inputs();
      Compiled compiled = compiler.compileInto(scratch.path());
      List<Path> others =
          compiled.inputs().stream().filter(file -> !named.contains(file.normalize())).toList();
      Fingerprint ofNamed = fingerprint(named);
      Fingerprint from = ofNamed.and(fingerprint(others).parts());
      refuseEditsSince(started, both(named, others));
      Format.JSON.writeValue(scratch.path().resolve(LAUNCH).toFile(), compiled.launch());
      scratch.publishAs(folderOf(from));
      List<String> names = others.stream().map(home::nameOf).toList();
      listOfOthers(ofNamed).write(names);
      return new Entry(folderOf(from), compiled.launch(), both(named, others), from);
    }
  }

  private static List<Path> both(List<Path> named, List<Path> others) {
    return Stream.concat(named.stream(), others.stream()).toList();
  }

  private Built asProgram(Entry entry) {
    Launch launch = entry.launch();
    if (launch.mainClass() == null) {
      throw new Failure(home.nameOf(script) + " has no main method, or several and no //MAIN line");
    }
    // The user's classes come first, or a library of the same name would be measured instead.
    List<String> classPath = new ArrayList<>(classes.paths());
    classPath.addAll(entry.classPath());
    List<String> command =
        List.of("-cp", String.join(File.pathSeparator, classPath), launch.mainClass());
    return new Built(
        launch.options(),
        command,
        launch.versions(),
        entry.from(),
        entry.classPath().stream().map(Path::of).toList());
  }

  private void refuseEditsSince(Instant started, List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      Instant edited = Files.getLastModifiedTime(input).toInstant();
      if (edited.isAfter(started) && edited.isBefore(Instant.now())) {
        throw new Failure(home.nameOf(input) + " was edited during the build; run this again");
      }
    }
  }

  private KeptList listOfOthers(Fingerprint named) {
    return new KeptList(jars().resolve(named.key() + ".others.json"));
  }

  private Path folderOf(Fingerprint inputs) {
    // The key has the script's name, since two scripts that include each other have equal inputs.
    return jars().resolve(inputs.and(Map.of("main", home.nameOf(script))).key());
  }

  private Path jars() {
    return home.cache().resolve("jars");
  }

  private Fingerprint fingerprint(List<Path> files) throws IOException {
    return Fingerprint.of(home, files)
        .and(Map.of("the JDK", Builds.JDK))
        .and(classes.fingerprint());
  }
}
