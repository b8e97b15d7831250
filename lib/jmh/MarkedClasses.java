package lib.jmh;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeModel;
import java.lang.classfile.MethodModel;
import java.lang.constant.ClassDesc;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Copies of the changed classes, in which each changed method loads an empty class of its own. The
 * JVM's log of loaded classes then shows which of them ran, on any JDK and with no agent.
 */
final class MarkedClasses {
  private static final String MARKER = "handoff.trace.Ran";
  private static final String SOURCE = " source: ";
  private static final int MOST_NAMED = 5;

  private final Path folder;
  private final Set<String> wholeClasses = new HashSet<>();
  private final Set<String> marked = new HashSet<>();
  private final Map<String, String> methodsByMarker = new HashMap<>();

  MarkedClasses(CodeChange change, BuildFiles build, Path folder) throws IOException {
    this.folder = folder;
    change.classes().forEach(name -> wholeClasses.add(name.replace('/', '.')));
    ClassHierarchyResolver inBuild =
        ClassHierarchyResolver.ofResourceParsing(
            type ->
                build
                    .copiesOf(type.descriptorString().replaceAll("^L|;$", "") + ".class")
                    .findFirst()
                    .map(ByteArrayInputStream::new)
                    .orElse(null));
    ClassFile writer =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                inBuild.orElse(ClassHierarchyResolver.defaultResolver()).cached()));
    for (Map.Entry<String, Set<String>> changed : change.methods().entrySet()) {
      String name = changed.getKey().replace('/', '.');
      try {
        ClassModel model =
            writer.parse(build.copiesOf(changed.getKey() + ".class").findFirst().orElseThrow());
        write(name, writer.transformClass(model, marking(name, changed.getValue())));
        marked.add(name);
      } catch (IllegalArgumentException cannotRewrite) {
        wholeClasses.add(name);
      }
    }
    for (String marker : methodsByMarker.keySet()) {
      write(
          marker,
          writer.build(
              ClassDesc.of(marker),
              empty ->
                  empty.withVersion(ClassFile.JAVA_8_VERSION, 0).withFlags(ClassFile.ACC_PUBLIC)));
    }
  }

  private ClassTransform marking(String owner, Set<String> methods) {
    return (copy, part) -> {
      if (part instanceof MethodModel method && methods.contains(CodeChange.keyOf(method))) {
        String marker = MARKER + methodsByMarker.size();
        methodsByMarker.put(
            marker, StringUtils.substringAfterLast("." + owner, '.') + "." + method.methodName());
        copy.transformMethod(
            method,
            (changed, element) -> {
              if (element instanceof CodeModel code) {
                changed.withCode(body -> code.forEach(body.ldc(ClassDesc.of(marker)).pop()));
              } else {
                changed.with(element);
              }
            });
      } else {
        copy.with(part);
      }
    };
  }

  private void write(String name, byte[] bytes) throws IOException {
    FileUtils.writeByteArrayToFile(
        folder.resolve(name.replace('.', '/') + ".class").toFile(), bytes);
  }

  /** The changed code that a run with this log has used, in words. Empty if it used none. */
  List<String> usedIn(Stream<String> log) {
    Set<String> used = new TreeSet<>();
    log.forEach(
        line -> {
          String name = StringUtils.substringBefore(line, SOURCE).strip();
          // A class loader of the benchmark's own reads past the copies.
          boolean isUnmarked =
              marked.contains(name)
                  && !StringUtils.substringAfter(line, SOURCE).contains("" + folder.getFileName());
          if (methodsByMarker.containsKey(name)) {
            used.add(methodsByMarker.get(name));
          } else if (wholeClasses.contains(name) || isUnmarked) {
            used.add("the class " + StringUtils.substringAfterLast("." + name, '.'));
          } else if (name.equals("java.lang.ProcessBuilder")) {
            used.add("whatever the process that it starts runs");
          }
        });
    Stream<String> rest =
        Stream.of("and " + (used.size() - MOST_NAMED) + " more")
            .filter(_ -> used.size() > MOST_NAMED);
    return Stream.concat(used.stream().limit(MOST_NAMED), rest).toList();
  }
}
