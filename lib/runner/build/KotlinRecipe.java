package lib.runner.build;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import lib.runner.build.JarCache.Compiled;
import lib.runner.build.JarCache.Launch;
import lib.runner.catalog.Header;
import lib.runner.host.Home;
import org.jspecify.annotations.Nullable;

/**
 * Builds a Kotlin script. JBang reads its header lines, but the compiler comes from Maven Central,
 * because JBang would fetch it from GitHub, which many build machines cannot reach.
 */
record KotlinRecipe(Home home, Path script, KotlinCompilers compilers) implements Recipe {
  private static final String JAR = "script.jar";

  /** JBang adds this in the version of the {@code //KOTLIN} line. */
  private static final String STANDARD_LIBRARY = "org.jetbrains.kotlin:kotlin-stdlib";

  @Override
  public String name() {
    return home.nameOf(script);
  }

  @Override
  public String downloads() throws IOException {
    Header header = Header.read(script);
    return header.words("KOTLIN") + " " + header.words("DEPS");
  }

  @Override
  public Optional<Built> cached() throws IOException {
    return new JarCache(home, script).program();
  }

  @Override
  public void build() throws IOException {
    new JarCache(home, script).fill(this::compileInto);
  }

  private Compiled compileInto(Path folder) throws IOException {
    Jbang jbang = new Jbang(home, script);
    JbangInfo info = jbang.info(folder);
    List<String> sources = info.sources().stream().map(JbangInfo.Resource::path).toList();
    if (!info.files().isEmpty() || !sources.stream().allMatch(file -> file.endsWith(".kt"))) {
      throw jbang.doesNotBuild("it can include only Kotlin sources; name a Java file in //DEPS");
    }

    // JBang names the jars that it would build of the Java files. Ours are shared between scripts.
    Set<String> libraries = new LinkedHashSet<>(info.libraries());
    libraries.removeIf(library -> Path.of(library).startsWith(folder));
    Set<Path> inputs = new LinkedHashSet<>(info.inputs());
    Map<String, String> versions = info.versions();
    for (Path java : javaDependencies(sources)) {
      JarCache.Entry jar = new ScriptRecipe(home, java).jar();
      libraries.addAll(jar.classPath());
      inputs.addAll(jar.inputs());
      jar.launch().versions().forEach(versions::putIfAbsent);
    }

    String version = Objects.requireNonNull(versions.get(STANDARD_LIBRARY));
    versions.put("kotlinc", version);
    Header header = Header.read(script);
    List<String> arguments = new ArrayList<>(List.of("-no-stdlib", "-jvm-target", "21"));
    arguments.addAll(List.of("-classpath", String.join(File.pathSeparator, libraries)));
    arguments.addAll(List.of("-d", folder.resolve(JAR).toString()));
    arguments.addAll(header.words("COMPILE_OPTIONS"));
    arguments.addAll(sources);
    compilers.compile(version, arguments, jbang);

    String main = info.mainClass() == null ? onlyMainIn(folder.resolve(JAR)) : info.mainClass();
    Launch launch = new Launch(JAR, main, List.copyOf(libraries), info.options(), versions);
    return new Compiled(launch, List.copyOf(inputs));
  }

  private static List<Path> javaDependencies(List<String> sources) throws IOException {
    List<Path> found = new ArrayList<>();
    for (String source : sources) {
      Header.read(Path.of(source)).words("DEPS").stream()
          .filter(word -> word.endsWith(".java"))
          .forEach(word -> found.add(Path.of(source).resolveSibling(word).normalize()));
    }
    return found;
  }

  private static @Nullable String onlyMainIn(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile())) {
      return file.getManifest().getMainAttributes().getValue(Attributes.Name.MAIN_CLASS);
    }
  }
}
