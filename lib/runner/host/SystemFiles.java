package lib.runner.host;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Linux's {@code /proc} and {@code /sys}. What a system lacks or hides is simply absent. */
public record SystemFiles(Path root) {
  /** The real files, or the tree that a test names in {@code HANDOFF_SYSTEM_ROOT}. */
  public static SystemFiles find() {
    return new SystemFiles(SystemFiles.variable("HANDOFF_SYSTEM_ROOT").orElse(Path.of("/")));
  }

  public Optional<String> text(String file) {
    try {
      // Not readString: it asks for one byte first, and a sysctl file answers only its first read.
      List<String> lines = Files.readAllLines(root.resolve(file), StandardCharsets.ISO_8859_1);
      return Optional.of(String.join("\n", lines).strip());
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  Stream<String> lines(String file) {
    return text(file).stream().flatMap(String::lines);
  }

  /** A file that holds one number. Words such as {@code max} count as absent. */
  Optional<Long> number(String file) {
    return text(file).flatMap(SystemFiles::leadingNumber);
  }

  /** The rest of the first line that reads {@code NAME: rest}. */
  Optional<String> field(String file, String name) {
    return fieldIn(lines(file), name);
  }

  static Optional<String> fieldIn(Stream<String> lines, String name) {
    return lines
        .map(line -> line.split(":", 2))
        .filter(parts -> parts.length == 2 && parts[0].strip().equals(name))
        .map(parts -> parts[1].strip())
        .findFirst();
  }

  /** A setting of macOS, which has no files for them. */
  public Optional<String> macSetting(String name) {
    return Files.isDirectory(root.resolve("proc"))
        ? Optional.empty()
        : printedBy(root.resolve("usr/sbin/sysctl").toString(), "-n", name);
  }

  Optional<String> printedBy(String... command) {
    try {
      Tool tool = Tool.run(root, List.of(command));
      return Optional.of(tool.out().strip()).filter(out -> tool.status() == 0 && !out.isEmpty());
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  /** The entries of a folder, as paths that the other methods accept. */
  List<String> children(String folder) {
    try (Stream<Path> entries = Files.list(root.resolve(folder))) {
      return entries.map(entry -> folder + "/" + entry.getFileName()).sorted().toList();
    } catch (IOException absent) {
      return List.of();
    }
  }

  static Optional<Long> leadingNumber(String text) {
    try {
      return Optional.of(Long.parseLong(text.strip().split("\\s+", 2)[0]));
    } catch (NumberFormatException word) {
      return Optional.empty();
    }
  }

  /** The path in an environment variable, unless that is unset or empty. */
  public static Optional<Path> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(text -> !text.isEmpty()).map(Path::of);
  }
}
