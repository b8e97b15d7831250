package lib.jmh;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import lib.jmh.driver.Listing;
import org.apache.commons.io.FileUtils;

/** What a build's class files say of a benchmark, and JMH's list leaves out. It loads no class. */
final class BenchmarkClasses implements Closeable {
  private static final Set<String> FIXTURES =
      Set.of("Lorg/openjdk/jmh/annotations/Setup;", "Lorg/openjdk/jmh/annotations/TearDown;");

  private final URLClassLoader files;
  private final Map<String, Optional<ClassModel>> classes = new HashMap<>();

  BenchmarkClasses(List<Path> classPath) throws IOException {
    files =
        new URLClassLoader(
            FileUtils.toURLs(classPath.stream().map(Path::toFile).toArray(File[]::new)), null);
  }

  boolean has(String resource) {
    return files.findResource(resource) != null;
  }

  /** The class that JMH wrote for a benchmark calls each of its set-ups and tear-downs. */
  boolean hasFixtureForEachIteration(Listing listing) {
    return constantsOf(listing)
        .flatMap(
            entry -> entry instanceof MethodRefEntry method ? Stream.of(method) : Stream.empty())
        .flatMap(
            call ->
                methodsOf(call.owner().asInternalName())
                    .filter(method -> method.methodName().equals(call.name())))
        .flatMap(method -> method.findAttribute(Attributes.runtimeVisibleAnnotations()).stream())
        .flatMap(found -> found.annotations().stream())
        .filter(annotation -> FIXTURES.contains(annotation.className().stringValue()))
        .flatMap(annotation -> annotation.elements().stream())
        .anyMatch(
            level ->
                level.value() instanceof AnnotationValue.OfEnum named
                    && named.constantName().equalsString("Iteration"));
  }

  /** That class has the name of each member and counter as a text. */
  boolean mayReport(Listing listing, String secondaryResult) {
    return constantsOf(listing)
        .anyMatch(
            entry ->
                entry instanceof StringEntry text && text.stringValue().equals(secondaryResult));
  }

  private Stream<PoolEntry> constantsOf(Listing listing) {
    return classNamed(listing.generatedClass().replace('.', '/')).stream()
        .flatMap(model -> StreamSupport.stream(model.constantPool().spliterator(), false));
  }

  /** With those that it inherits. */
  private Stream<MethodModel> methodsOf(String name) {
    return classNamed(name).stream()
        .flatMap(
            model ->
                Stream.concat(
                    model.methods().stream(),
                    model.superclass().stream()
                        .flatMap(parent -> methodsOf(parent.asInternalName()))));
  }

  private Optional<ClassModel> classNamed(String name) {
    return classes.computeIfAbsent(name, this::read);
  }

  /** Empty for one of the JDK's, and for one that only a later JDK can read. */
  private Optional<ClassModel> read(String name) {
    if (!has(name + ".class")) {
      return Optional.empty();
    }
    try (InputStream bytes = Objects.requireNonNull(files.getResourceAsStream(name + ".class"))) {
      return Optional.of(ClassFile.of().parse(bytes.readAllBytes()));
    } catch (IllegalArgumentException tooNew) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
