package lib.runner.build;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import lib.cli.Failure;
import lib.runner.build.JarCache.Compiled;
import lib.runner.build.JarCache.Launch;
import lib.runner.build.store.Compilers;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.build.store.Seal;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Header;
import lib.runner.catalog.Sources;
import org.jspecify.annotations.Nullable;

/**
 * Builds a Kotlin script. The compiler comes from Maven Central, because JBang would fetch it from
 * GitHub, which many build machines cannot reach.
 */
record KotlinRecipe(Home home, Path script, ClassPath classes, Compilers compilers)
    implements Recipe {
  private static final String JAR = "script.jar";
  private static final String COMPILER = "org.jetbrains.kotlin:kotlin-compiler-embeddable";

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
    return new JarCache(home, script, classes).program();
  }

  @Override
  public void build() throws IOException {
    new JarCache(home, script, classes).fill(this::compileInto);
  }

  private Compiled compileInto(Path folder) throws IOException {
    Jbang jbang = new Jbang(home, script);
    Project project = project(jbang, folder);
    List<String> sources = project.sources().stream().map(Project.Resource::path).toList();
    if (!project.files().isEmpty() || !sources.stream().allMatch(file -> file.endsWith(".kt"))) {
      throw jbang.doesNotBuild("it can include only Kotlin sources; name a Java file in //DEPS");
    }

    // Replace the jars that JBang would build for Java dependencies with our cached ones.
    Set<String> libraries = new LinkedHashSet<>(project.libraries());
    libraries.removeIf(library -> Path.of(library).startsWith(folder));
    Set<Path> inputs = new LinkedHashSet<>(project.inputs());
    Map<String, String> versions = project.versions();
    Map<String, String> apis = new HashMap<>();
    for (Path java : javaDependencies(sources)) {
      JarCache.Entry jar = new JavaRecipe(home, java, ClassPath.NONE, compilers).jar();
      libraries.addAll(jar.classPath());
      inputs.addAll(jar.inputs());
      jar.launch().versions().forEach(versions::putIfAbsent);
      apis.put(jar.jar().toString(), ClassFiles.inJar(jar.jar()).apiHash());
    }
    String version = Objects.requireNonNull(versions.get(STANDARD_LIBRARY));
    versions.put("kotlinc", version);

    // Key on the API of the Java jars, so that editing a method's body does not recompile Kotlin.
    List<String> seen = libraries.stream().map(jar -> apis.getOrDefault(jar, jar)).toList();
    Path jar = Files.copy(compiled(project, libraries, seen, version), folder.resolve(JAR));
    String main = project.mainClass() == null ? onlyMainIn(jar) : project.mainClass();
    Launch launch = new Launch(JAR, main, List.copyOf(libraries), project.options(), versions);
    return new Compiled(launch, List.copyOf(inputs));
  }

  private Project project(Jbang jbang, Path folder) throws IOException {
    Sources own = Sources.compiledWith(script);
    Sources all = Sources.neededBy(script);
    if (!all.arePlain() || own.words("KOTLIN").isEmpty()) {
      return jbang.info(folder);
    }
    Set<String> coordinates = new LinkedHashSet<>(own.coordinates());
    coordinates.add(STANDARD_LIBRARY + ":" + own.words("KOTLIN").getFirst());
    coordinates.addAll(all.coordinates());
    return Project.of(own, List.copyOf(coordinates), jbang);
  }

  /** Compiles the Kotlin sources. The jar is cached by their content and their libraries' API. */
  private Path compiled(Project project, Set<String> libraries, List<String> seen, String version)
      throws IOException {
    Fingerprint sources = Fingerprint.of(home, project.inputs());
    String key =
        sources
            .and(Map.of("the JDK", Builds.JDK, "class path", seen.toString()))
            .and(classes.fingerprint())
            .key();
    Path kept = home.cache().resolve("kotlin").resolve(key);
    if (!Seal.holds(kept)) {
      try (Scratch scratch = Scratch.in(home)) {
        List<String> arguments = new ArrayList<>(List.of("-no-stdlib", "-jvm-target", "21"));
        List<String> classPath = new ArrayList<>(classes.paths());
        classPath.addAll(libraries);
        arguments.addAll(List.of("-classpath", String.join(File.pathSeparator, classPath)));
        arguments.addAll(List.of("-d", scratch.path().resolve(JAR).toString()));
        arguments.addAll(Header.read(script).words("COMPILE_OPTIONS"));
        project.inputs().forEach(source -> arguments.add(source.toString()));
        kotlinc(version, arguments);
        if (!sources.equals(Fingerprint.of(home, project.inputs()))) {
          throw new Failure(name() + " was edited during the build; run this again");
        }
        scratch.publishAs(kept);
      }
    }
    return kept.resolve(JAR);
  }

  private void kotlinc(String version, List<String> arguments) throws IOException {
    Jbang jbang = new Jbang(home, script);
    List<String> compiler = jbang.librariesOf(List.of(COMPILER + ":" + version));
    Optional<String> errors = compilers.kotlinc(compiler, arguments, home.root());
    if (errors.isPresent()) {
      throw jbang.doesNotBuild(errors.get());
    }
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
