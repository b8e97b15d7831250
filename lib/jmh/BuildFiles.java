package lib.jmh;

import java.io.Closeable;
import java.io.IOException;
import java.lang.classfile.ClassModel;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;

/**
 * The files on a class path, by name. Their checksums tell two builds apart without reading them.
 */
final class BuildFiles implements Closeable {
  private final List<ZipFile> jars = new ArrayList<>();
  private final Map<String, List<Copy>> files = new TreeMap<>();

  private record Copy(long checksum, IOSupplier<byte[]> bytes) {}

  BuildFiles(List<Path> classPath) throws IOException {
    for (Path entry : classPath) {
      if (Files.isDirectory(entry)) {
        try (Stream<Path> tree = Files.walk(entry, FileVisitOption.FOLLOW_LINKS)) {
          for (Path file : tree.filter(Files::isRegularFile).toList()) {
            add(
                entry.relativize(file).toString(),
                FileUtils.checksumCRC32(file.toFile()),
                () -> Files.readAllBytes(file));
          }
        }
      } else if (!entry.toString().endsWith(".pom")) {
        ZipFile jar = new ZipFile(entry.toFile());
        jars.add(jar);
        jar.stream()
            .filter(file -> !file.isDirectory())
            .forEach(
                file ->
                    add(
                        file.getName(),
                        file.getCrc(),
                        () -> jar.getInputStream(file).readAllBytes()));
      }
    }
  }

  private void add(String name, long checksum, IOSupplier<byte[]> bytes) {
    files.computeIfAbsent(name, _ -> new ArrayList<>()).add(new Copy(checksum, bytes));
  }

  Set<String> names() {
    return files.keySet();
  }

  /** Only the first copy of a class is loaded, but all of a resource's may be read. */
  List<Long> checksumsOf(String name) {
    return files.getOrDefault(name, List.of()).stream()
        .limit(name.endsWith(".class") ? 1 : Long.MAX_VALUE)
        .map(Copy::checksum)
        .toList();
  }

  Stream<byte[]> copiesOf(String name) {
    return files.getOrDefault(name, List.of()).stream().map(copy -> copy.bytes.asSupplier().get());
  }

  /** Empty if it is missing, or only a later JDK can read it. */
  Optional<ClassModel> classNamed(String internalName) {
    try {
      return copiesOf(internalName + ".class").findFirst().map(CodeChange.WITHOUT_DEBUG::parse);
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(jars.toArray(ZipFile[]::new));
  }
}
