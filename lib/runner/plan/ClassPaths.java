package lib.runner.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import lib.results.BadInput;
import lib.runner.catalog.ClassPath;
import org.apache.commons.io.FilenameUtils;

/** Reads a class path as {@code java} does, and as Maven and Gradle print one. */
public final class ClassPaths {
  private ClassPaths() {}

  /** An entry that is not there gets a note, since Gradle lists folders that it never made. */
  public static ClassPath read(
      String flag, List<String> arguments, Choice choice, Consumer<String> notes)
      throws IOException {
    List<String> given = new ArrayList<>();
    for (String argument : arguments) {
      // A long class path cannot be one argument, and Maven writes it to a file anyway.
      Path file = choice.path(argument.replaceFirst("^@", ""));
      boolean isList = argument.startsWith("@") && Files.isRegularFile(file);
      given.add(isList ? new String(Files.readAllBytes(file), UTF_8) : argument);
    }
    List<String> typed =
        given.stream()
            .flatMap(text -> Stream.of(text.split("[:\\n]")))
            .flatMap(
                text ->
                    Stream.of(
                        Files.exists(choice.path(text).normalize())
                            ? new String[] {text}
                            : text.split(",")))
            .map(String::strip)
            .filter(text -> !text.isEmpty())
            .toList();
    Set<Path> paths = new LinkedHashSet<>();
    for (String text : typed) {
      List<Path> found = matches(choice.path(text).normalize());
      if (found.isEmpty()) {
        notes.accept(flag + ": nothing is at " + text);
      }
      paths.addAll(found);
    }
    if (paths.isEmpty() && !arguments.isEmpty()) {
      throw new BadInput(
          flag + ": no jar or folder is at '" + String.join(":", typed) + "'; build it first");
    }
    List<ClassPath.Entry> entries = new ArrayList<>();
    for (Path path : paths) {
      requireUsable(flag, path);
      entries.add(ClassPath.Entry.of(path));
    }
    return new ClassPath(entries);
  }

  /** A lone star is the folder's jars, as for {@code java}. Any other is a shell's. */
  private static List<Path> matches(Path path) throws IOException {
    String name = String.valueOf(path.getFileName());
    Path parent = path.resolveSibling("");
    if (!name.contains("*") || !Files.isDirectory(parent)) {
      return Files.exists(path) ? List.of(path) : List.of();
    }
    String pattern = name.equals("*") ? "*.jar" : name;
    try (Stream<Path> files = Files.list(parent)) {
      return files
          .filter(file -> FilenameUtils.wildcardMatch(file.getFileName().toString(), pattern))
          .sorted()
          .toList();
    }
  }

  private static void requireUsable(String flag, Path path) throws IOException {
    if (Files.isDirectory(path)) {
      for (String inner : List.of("classes/java/main", "java/main", "classes")) {
        if (Files.isDirectory(path.resolve(inner))) {
          throw new BadInput(flag + ": the classes are in " + path.resolve(inner) + "; name that");
        }
      }
      return;
    }
    try (JarFile jar = new JarFile(path.toFile())) {
      if (jar.getEntry("BOOT-INF/classes/") != null) {
        throw new BadInput(
            flag
                + ": "
                + path
                + " hides its classes in BOOT-INF; name the plain jar or the classes folder");
      }
    } catch (ZipException e) {
      // Maven lists a dependency of the type pom as well, which java ignores.
      if (!path.toString().endsWith(".pom")) {
        throw new BadInput(flag + ": " + path + " is neither a jar nor a folder");
      }
    }
  }
}
