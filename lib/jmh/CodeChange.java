package lib.jmh;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import java.lang.classfile.Attribute;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeModel;
import java.lang.classfile.CodeTransform;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.reflect.AccessFlag;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/**
 * How the code of two builds differs. To call too much changed costs only time, so whatever is in
 * doubt is.
 *
 * @param reachesAll a file that differs, and whose use no trace can see
 * @param classes those that reach all who load them, by their internal names
 * @param methods the changed ones of other classes, each as its name and descriptor
 */
record CodeChange(
    Optional<String> reachesAll, Set<String> classes, Map<String, Set<String>> methods) {
  /** With a pool of its own, the same code is written as the same bytes. */
  static final ClassFile WITHOUT_DEBUG =
      ClassFile.of(
          ClassFile.DebugElementsOption.DROP_DEBUG,
          ClassFile.LineNumbersOption.DROP_LINE_NUMBERS,
          ClassFile.StackMapsOption.DROP_STACK_MAPS,
          ClassFile.ConstantPoolSharingOption.NEW_POOL);

  /** Build stamps, and what JMH derives from the annotations that are compared in the classes. */
  private static final Pattern NO_CODE =
      Pattern.compile(
          "META-INF/(MANIFEST\\.MF|maven/.*|build-info\\.properties|BenchmarkList|CompilerHints)|git\\.properties|(.*/)?module-info\\.class|.*jmh_generated/.*\\.java");

  private static final Pattern FOR_A_RELEASE =
      Pattern.compile("META-INF/versions/\\d+/(.*)\\.class");
  private static final Set<String> OF_NO_EFFECT =
      Set.of("SourceFile", "SourceDebugExtension", "InnerClasses", "NestMembers");

  static CodeChange between(BuildFiles old, BuildFiles now) {
    Set<String> differing = new TreeSet<>(old.names());
    differing.addAll(now.names());
    Set<String> versioned =
        differing.stream()
            .map(FOR_A_RELEASE::matcher)
            .filter(Matcher::matches)
            .map(found -> found.group(1))
            .collect(toSet());
    differing.removeIf(
        name ->
            NO_CODE.matcher(name).matches() || old.checksumsOf(name).equals(now.checksumsOf(name)));
    Optional<String> reachesAll =
        differing.stream()
            .filter(name -> !name.endsWith(".class"))
            .findFirst()
            .or(() -> manifestChange(old, now));
    var change = new CodeChange(reachesAll, new TreeSet<>(), new TreeMap<>());
    for (String file : reachesAll.isEmpty() ? differing : Set.<String>of()) {
      String stored = Strings.CS.removeEnd(file, ".class");
      String name = stored.replaceFirst("^META-INF/versions/\\d+/", "");
      if (now.checksumsOf(file).isEmpty()) {
        change.classes.addAll(name.equals(stored) ? thatMayLookFor(name, now) : List.of(name));
      } else {
        change.compare(
            name, old.classNamed(stored), now.classNamed(stored), versioned.contains(name));
      }
    }
    return change;
  }

  boolean isEmpty() {
    return reachesAll.isEmpty() && classes.isEmpty() && methods.isEmpty();
  }

  /** A manifest can choose among versions of classes, and add jars that are not compared. */
  private static Optional<String> manifestChange(BuildFiles old, BuildFiles now) {
    String name = "META-INF/MANIFEST.MF";
    Function<BuildFiles, List<String>> lines =
        build ->
            build
                .copiesOf(name)
                .flatMap(bytes -> new String(bytes, UTF_8).lines())
                .filter(line -> line.matches("(?i)(Multi-Release|Class-Path):.*\\w.*"))
                .toList();
    boolean addsJars =
        lines.apply(now).stream().anyMatch(line -> Strings.CI.startsWith(line, "Class-Path"));
    return Optional.of(name).filter(_ -> addsJars || !lines.apply(old).equals(lines.apply(now)));
  }

  /**
   * Unchanged code can depend on whether an optional class is there. None looks for an anonymous
   * one.
   */
  private static List<String> thatMayLookFor(String gone, BuildFiles now) {
    String dotted = gone.replace('/', '.');
    return gone.matches(".*(\\$\\d+|jmh_generated/.*)")
        ? List.of()
        : now.names().stream()
            .filter(name -> name.endsWith(".class"))
            .filter(
                name ->
                    now.copiesOf(name)
                        .map(bytes -> new String(bytes, ISO_8859_1))
                        .anyMatch(text -> text.contains(dotted) || text.contains(gone)))
            .map(name -> Strings.CS.removeEnd(name, ".class"))
            .toList();
  }

  private void compare(
      String name, Optional<ClassModel> old, Optional<ClassModel> now, boolean hasVersions) {
    try {
      if (old.isEmpty()
          || now.isEmpty()
          || !Arrays.equals(outlineOf(old.get()), outlineOf(now.get()))) {
        classes.add(name);
        return;
      }
      Map<String, ByteBuffer> before = codeOf(old.get());
      Map<String, ByteBuffer> after = codeOf(now.get());
      // A static method that is gone may have hidden one of its superclass.
      boolean uncovers =
          old.get().methods().stream()
              .anyMatch(
                  method ->
                      !method.flags().has(AccessFlag.PRIVATE) && !after.containsKey(keyOf(method)));
      after.entrySet().removeIf(method -> method.getValue().equals(before.get(method.getKey())));
      if (uncovers || (hasVersions && !after.isEmpty())) {
        classes.add(name);
      } else if (!after.isEmpty()) {
        methods.put(name, after.keySet());
      }
    } catch (IllegalArgumentException malformed) {
      classes.add(name);
    }
  }

  static String keyOf(MethodModel method) {
    return method.methodName().stringValue() + method.methodType().stringValue();
  }

  /**
   * All that acts without any of its code running: its supertypes, fields and annotations, and the
   * methods that can override, which change how calls to other classes are compiled.
   */
  private static byte[] outlineOf(ClassModel model) {
    return WITHOUT_DEBUG.transformClass(
        model,
        (outline, part) -> {
          if (part instanceof MethodModel method) {
            boolean isBound =
                method.flags().has(AccessFlag.PRIVATE)
                    || method.flags().has(AccessFlag.STATIC)
                    || method.methodName().equalsString("<init>");
            if (!isBound
                || method.code().isEmpty()
                || method.findAttribute(Attributes.runtimeVisibleAnnotations()).isPresent()) {
              outline.transformMethod(
                  method, MethodTransform.dropping(CodeModel.class::isInstance));
            }
          } else if (!(part instanceof Attribute<?> attribute
              && OF_NO_EFFECT.contains(attribute.attributeName().stringValue()))) {
            outline.with(part);
          }
        });
  }

  private static Map<String, ByteBuffer> codeOf(ClassModel model) {
    Map<String, ByteBuffer> code = new TreeMap<>();
    for (MethodModel method : model.methods()) {
      byte[] alone =
          WITHOUT_DEBUG.build(
              model.thisClass().asSymbol(),
              holder ->
                  holder.transformMethod(
                      method, MethodTransform.transformingCode(CodeTransform.ACCEPT_ALL)));
      code.put(keyOf(method), ByteBuffer.wrap(alone));
    }
    return code;
  }
}
