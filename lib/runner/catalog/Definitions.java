package lib.runner.catalog;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.cli.Failure;
import lib.family.Family;
import lib.runner.build.store.Compilers;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import lib.runner.build.store.Scratch;
import lib.runner.build.store.Seal;

/** Compiles a family's {@code Definition.java} and loads it into the runner. */
final class Definitions {
  static final String FILE = "Definition.java";

  private Definitions() {}

  static List<FamilyCase> load(Home home, Path folder, Compilers compilers) throws IOException {
    Path source = folder.resolve(FILE);
    if (!Files.isRegularFile(source)) {
      throw new Failure(home.nameOf(source) + " is missing; copy one from another family");
    }
    Fingerprint definition = Fingerprint.of(home, List.of(source));
    // The path of the runner's jar has a hash of its content, so a new runner compiles this anew.
    String classPath = System.getProperty("java.class.path");
    String key = definition.and(Map.of("class path", classPath)).key();
    Path classes = home.cache().resolve("families").resolve(key);
    if (!Seal.holds(classes)) {
      compile(home, source, classPath, classes, compilers);
    }
    try {
      // A loader each, because all the classes have one name. They live as long as the runner.
      ClassLoader loader =
          new URLClassLoader(new URL[] {classes.toUri().toURL()}, Family.class.getClassLoader());
      Family family =
          loader.loadClass("Definition").asSubclass(Family.class).getConstructor().newInstance();
      String name = folder.getFileName().toString();
      return family.cases().stream().map(c -> new FamilyCase(c, name, family, definition)).toList();
    } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
      throw new Failure(
          home.nameOf(source)
              + " needs a working 'public class Definition implements Family': "
              + e);
    }
  }

  private static void compile(
      Home home, Path source, String classPath, Path classes, Compilers compilers)
      throws IOException {
    try (Scratch scratch = Scratch.in(home)) {
      List<String> arguments =
          List.of(
              "-proc:none", "-cp", classPath, "-d", scratch.path().toString(), source.toString());
      Optional<String> errors = compilers.javac(arguments, home.root());
      if (errors.isPresent()) {
        throw new Failure(home.nameOf(source) + " does not compile:\n" + errors.get().strip());
      }
      scratch.publishAs(classes);
    }
  }
}
