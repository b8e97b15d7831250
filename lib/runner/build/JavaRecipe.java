package lib.runner.build;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import lib.cli.Failure;
import lib.runner.build.JarCache.Compiled;
import lib.runner.build.JarCache.Launch;
import lib.runner.build.store.Compilers;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.ClassPath;
import lib.runner.catalog.Header;
import lib.runner.catalog.Sources;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * Builds a Java script into the jar that JBang would make of it. With plain header lines, only the
 * script's own files are compiled, and the harness's classes are copied from a jar that all scripts
 * share. JBang itself builds any other script.
 */
record JavaRecipe(Home home, Path script, ClassPath classes, Compilers compilers)
    implements Recipe {
  private static final String HARNESS = "lib/harness/Harness.java";

  /** Lets one jar run on JDK 21 and later. {@code --release} would rule out --add-exports. */
  static final List<String> FOR_JAVA_21 = List.of("--source=21", "--target=21", "-Xlint:-options");

  /** JBang passes these to javac, so we do too. */
  private static final List<String> WITH_NAMES = List.of("-g", "-parameters");

  private static final String PREVIEW = "--enable-preview";

  private static final Object BUILDING_HARNESS = new Object();

  @Override
  public String name() {
    return home.nameOf(script);
  }

  @Override
  public String downloads() throws IOException {
    return Sources.neededBy(script).coordinates().toString();
  }

  @Override
  public Optional<Built> cached() throws IOException {
    return new JarCache(home, script, classes).program();
  }

  @Override
  public void build() throws IOException {
    // This checks the cache again, since a Kotlin script's build may have built this jar already.
    jar();
  }

  /** The jar of the sources as they are now, built if need be. It need have no main method. */
  JarCache.Entry jar() throws IOException {
    JarCache cache = new JarCache(home, script, classes);
    Optional<JarCache.Entry> kept = cache.find();
    return kept.isPresent() ? kept.get() : cache.fill(this::compileInto);
  }

  private Compiled compileInto(Path folder) throws IOException {
    Sources sources = Sources.compiledWith(script);
    sources
        .strayDependency()
        .ifPresent(
            word -> {
              throw jbang()
                  .doesNotBuild(
                      "//DEPS "
                          + word
                          + " is no library; give your jars and class folders to --classpath");
            });
    boolean plain =
        sources.arePlain()
            && sources.files().contains(harness())
            && !sources.coordinates().isEmpty()
            && sources.coordinates().containsAll(sources.words("DEPS"));
    Optional<Compiled> compiled = plain ? byJavac(sources, folder) : Optional.empty();
    return compiled.isPresent() ? compiled.get() : byJbang(folder);
  }

  private Compiled byJbang(Path folder) throws IOException {
    // Without C2, javac is done sooner. The class files are the same.
    List<String> options =
        new ArrayList<>(List.of("--no-integrations", "-C=-J-XX:TieredStopAtLevel=1"));
    level().forEach(option -> options.add("-C=" + option));
    try (Scratch scratch = Scratch.in(home)) {
      if (!classes.entries().isEmpty()) {
        options.add("--cp=" + jarThatNamesClasses(scratch.path().resolve("classes.jar")));
      }
      jbang().build(folder, options);
    }
    Project project = jbang().info(folder);
    return compiled(project, project.mainClass());
  }

  /**
   * Writes a jar whose manifest lists the user's classes. JBang passes the class path to javac as
   * one argument, and a large project's would be too long.
   */
  private Path jarThatNamesClasses(Path jar) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            classes.entries().stream()
                .map(entry -> entry.path().toUri().toASCIIString())
                .collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }

  /** Returns empty, to leave it to JBang, if a class is defined twice or several have a main. */
  private Optional<Compiled> byJavac(Sources sources, Path folder) throws IOException {
    Project project = Project.of(sources, sources.coordinates(), jbang());
    List<Path> files = new ArrayList<>(sources.files());
    List<String> classPath = new ArrayList<>(classes.paths());
    classPath.addAll(project.libraries());
    Optional<JarCache.Entry> harness = sharedHarness(project);
    if (harness.isPresent()) {
      files.removeAll(harness.get().inputs());
      classPath.addFirst(harness.get().jar().toString());
    }
    List<String> options = new ArrayList<>(sources.words("COMPILE_OPTIONS"));
    if (Header.read(script).isPreview()) {
      options.addAll(List.of(PREVIEW, "--source=" + Runtime.version().feature()));
    }
    ClassFiles own = javac(files, classPath, options);
    if (harness.isPresent()) {
      ClassFiles shared = ClassFiles.inJar(harness.get().jar());
      if (own.overlaps(shared)) {
        return Optional.empty();
      }
      own.addAll(shared);
    }
    List<String> mains =
        project.mainClass() == null ? mainsAmong(own) : List.of(project.mainClass());
    if (mains.size() > 1) {
      return Optional.empty();
    }
    own.writeJar(folder.resolve(project.jarName()));
    return Optional.of(compiled(project, mains.isEmpty() ? null : mains.getFirst()));
  }

  /** The shared harness jar, unless this script needs the harness compiled differently. */
  private Optional<JarCache.Entry> sharedHarness(Project project) throws IOException {
    JavaRecipe alone = new JavaRecipe(home, harness(), ClassPath.NONE, compilers);
    if (!alone.level().equals(level())
        || Sources.compiledWith(harness()).files().contains(script)) {
      return Optional.empty();
    }
    try {
      synchronized (BUILDING_HARNESS) {
        return Optional.of(alone.jar())
            .filter(jar -> project.libraries().containsAll(jar.launch().libraries()));
      }
    } catch (Failure _) {
      // The harness may need the script's classes, so compile them together. A real error recurs.
      return Optional.empty();
    }
  }

  private ClassFiles javac(List<Path> files, List<String> classPath, List<String> options)
      throws IOException {
    try (Scratch out = Scratch.in(home)) {
      List<String> arguments = new ArrayList<>(WITH_NAMES);
      arguments.addAll(options);
      arguments.addAll(level());
      arguments.addAll(List.of("-classpath", String.join(File.pathSeparator, classPath)));
      arguments.addAll(List.of("-d", out.path().toString()));
      files.forEach(file -> arguments.add(file.toString()));
      Optional<String> errors = compilers.javac(arguments, home.root());
      if (errors.isPresent()) {
        throw jbang().doesNotBuild(errors.get());
      }
      return ClassFiles.inFolder(out.path());
    }
  }

  /** As JBang does, this prefers the class that has the file's name. */
  private List<String> mainsAmong(ClassFiles own) {
    String name = FilenameUtils.getBaseName(script.toString());
    List<String> all = own.mainClasses();
    List<String> named = all.stream().filter(main -> ("." + main).endsWith("." + name)).toList();
    return named.isEmpty() ? all : named;
  }

  private List<String> level() throws IOException {
    Header header = Header.read(script);
    boolean portable = List.of("21+").containsAll(header.words("JAVA")) && !header.isPreview();
    return portable ? FOR_JAVA_21 : List.of();
  }

  private Compiled compiled(Project project, @Nullable String main) throws IOException {
    List<String> options = new ArrayList<>(project.options());
    if (Header.read(script).isPreview() && !options.contains(PREVIEW)) {
      options.add(PREVIEW);
    }
    Launch launch =
        new Launch(project.jarName(), main, project.libraries(), options, project.versions());
    return new Compiled(launch, project.inputs());
  }

  private Path harness() {
    return home.root().resolve(HARNESS).normalize();
  }

  private Jbang jbang() {
    return new Jbang(home, script);
  }
}
