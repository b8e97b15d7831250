package lib.runner.build;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.MethodTransform;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;

/** Compiled classes, by their paths in a jar. */
public final class ClassFiles {
  private static final String SUFFIX = ".class";

  private final SortedMap<String, byte[]> files = new TreeMap<>();

  private ClassFiles() {}

  public static ClassFiles inFolder(Path folder) throws IOException {
    ClassFiles found = new ClassFiles();
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        found.files.put(folder.relativize(file).toString(), Files.readAllBytes(file));
      }
    }
    return found;
  }

  static ClassFiles inJar(Path jar) throws IOException {
    ClassFiles found = new ClassFiles();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : zip.stream().filter(e -> e.getName().endsWith(SUFFIX)).toList()) {
        found.files.put(entry.getName(), zip.getInputStream(entry).readAllBytes());
      }
    }
    return found;
  }

  boolean overlaps(ClassFiles others) {
    return !Collections.disjoint(files.keySet(), others.files.keySet());
  }

  void addAll(ClassFiles others) {
    files.putAll(others.files);
  }

  void writeJar(Path jar) throws IOException {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
  }

  /** The names of the top-level classes that have a main method. */
  List<String> mainClasses() {
    return files.entrySet().stream()
        .filter(file -> !file.getKey().contains("$"))
        .map(file -> ClassFile.of().parse(file.getValue()))
        .filter(model -> model.methods().stream().anyMatch(ClassFiles::isMain))
        .map(model -> model.thisClass().asInternalName().replace('/', '.'))
        .toList();
  }

  /**
   * A hash of all that a compiler can see of them: signatures, constants and annotations, but no
   * method's body and nothing private.
   */
  public String apiHash() {
    ClassTransform outline =
        ClassTransform.dropping(
                member ->
                    (member instanceof MethodModel method && method.flags().has(AccessFlag.PRIVATE))
                        || (member instanceof FieldModel field
                            && field.flags().has(AccessFlag.PRIVATE)))
            .andThen(
                ClassTransform.transformingMethods(
                    MethodTransform.dropping(CodeModel.class::isInstance)));
    // Use a new constant pool, or the dropped code's constants would still change the hash.
    ClassFile rewriter = ClassFile.of(ClassFile.ConstantPoolSharingOption.NEW_POOL);
    MessageDigest digest = DigestUtils.getSha256Digest();
    for (byte[] file : files.values()) {
      ClassModel model = rewriter.parse(file);
      digest.update(rewriter.transformClass(model, outline));
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  private static boolean isMain(MethodModel method) {
    String type = method.methodType().stringValue();
    return method.methodName().equalsString("main")
        && (type.startsWith("([Ljava/lang/String;)") || type.startsWith("()"));
  }
}
