package lib.runner.build;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import lib.cli.Failure;
import lib.results.Format;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.host.SystemFiles;
import lib.runner.host.Tool;
import org.apache.commons.codec.digest.DigestUtils;

/** JBang, run on behalf of one script. A failure names that script. */
record Jbang(Home home, Path script) {
  private static final Object DOWNLOADING = new Object();

  private static final String CACHE = "JBANG_CACHE_DIR";

  void build(Path folder, List<String> options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("build", "--build-dir=" + folder));
    arguments.addAll(options);
    arguments.add(script.toString());
    run(arguments);
  }

  /** Reads the header lines and downloads what they name. It builds nothing. */
  Project info(Path folder) throws IOException {
    String json = run(List.of("info", "tools", "--build-dir=" + folder, script.toString()));
    return Format.JSON.readValue(json, Project.class);
  }

  /** The jars of these artifacts and of all that they need. JBang is asked once for each list. */
  List<String> librariesOf(List<String> coordinates) throws IOException {
    String line = "//DEPS " + String.join(" ", coordinates);
    String name = DigestUtils.sha256Hex(line) + ".json";
    KeptList kept = new KeptList(home.cache().resolve("libraries").resolve(name));
    synchronized (DOWNLOADING) {
      Optional<List<String>> known =
          kept.read().filter(jars -> jars.stream().map(Path::of).allMatch(Files::exists));
      if (known.isPresent()) {
        return known.get();
      }
      List<String> jars = classPathOf(line).replace(File.pathSeparator, "\n").lines().toList();
      kept.write(jars);
      return jars;
    }
  }

  private String classPathOf(String headerLine) throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      Path empty = Files.writeString(scratch.path().resolve("Empty.java"), headerLine + "\n");
      return run(List.of("info", "classpath", "--deps-only", empty.toString())).strip();
    }
  }

  Failure doesNotBuild(String why) {
    // Strip the path of the cached copy, so that the user edits the original file.
    String shown = home.isCopy() ? why.replace(home.root() + "/", "") : why;
    return new Failure(home.nameOf(script) + " does not build:\n" + shown.strip());
  }

  private String run(List<String> arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(home.jbang().toString(), "--quiet"));
    command.addAll(arguments);
    try (Scratch scratch = Scratch.in(home)) {
      Tool jbang = Tool.run(home.root(), command, cacheOfItsOwn(scratch.path()));
      if (jbang.status() != 0) {
        throw doesNotBuild(jbang.out() + jbang.err());
      }
      return jbang.out();
    }
  }

  /**
   * JBang rewrites its list of resolved dependencies in place, and any other JBang that reads the
   * list meanwhile fails. So each of ours gets its own list, and shares only JDKs and downloads.
   */
  private static Map<String, String> cacheOfItsOwn(Path folder) {
    Path settings =
        SystemFiles.variable("JBANG_DIR")
            .orElse(Path.of(System.getProperty("user.home"), ".jbang"));
    Path shared = SystemFiles.variable(CACHE).orElse(settings.resolve("cache"));
    Map<String, String> variables = new HashMap<>(Map.of(CACHE, folder.toString()));
    for (String kind : List.of("jdks", "urls", "jars")) {
      String name = CACHE + "_" + kind.toUpperCase(Locale.ROOT);
      variables.put(name, SystemFiles.variable(name).orElse(shared.resolve(kind)).toString());
    }
    return variables;
  }
}
