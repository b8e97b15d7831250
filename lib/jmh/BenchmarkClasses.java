package lib.jmh;

import java.lang.classfile.AnnotationValue;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.MethodRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import lib.jmh.driver.Listing;

/** What a build's class files say of a benchmark, and JMH's list leaves out. It loads no class. */
final class BenchmarkClasses {
  private static final Set<String> FIXTURES =
      Set.of("Lorg/openjdk/jmh/annotations/Setup;", "Lorg/openjdk/jmh/annotations/TearDown;");

  private final BuildFiles files;
  private final Map<String, Optional<ClassModel>> classes = new HashMap<>();

  BenchmarkClasses(BuildFiles files) {
    this.files = files;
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
    return classes.computeIfAbsent(name, files::classNamed);
  }
}
