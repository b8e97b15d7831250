package lib.runner.catalog;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.runner.host.Tool;

/** Something that can be built and started. */
public sealed interface Program {
  String language();

  /** What makes it a variant. Only a script can be one. */
  default Optional<Change> change() {
    return Optional.empty();
  }

  /** Whether it may have a JIT compiler, and so needs a long warm-up. */
  default boolean needsLongWarmup() {
    return !(this instanceof Peer peer) || peer.jit();
  }

  /**
   * A JBang script under {@code workloads/}.
   *
   * @param withheldOptions the script's own JVM options to leave out when the tweak "flags" is off
   * @param jvmDefaults whether it goes without the flags that the runner gives a JVM
   */
  record Script(
      Path file,
      List<String> withheldOptions,
      Set<JvmTweak> jvmTweaks,
      Optional<Change> change,
      boolean jvmDefaults,
      ClassPath classPath)
      implements Program {
    public Script(Path file, List<String> withheldOptions) {
      this(file, withheldOptions, Set.of(), Optional.empty(), false, ClassPath.NONE);
    }

    Script with(JvmTweak tweak) {
      Set<JvmTweak> all =
          Stream.concat(jvmTweaks.stream(), Stream.of(tweak))
              .collect(Collectors.toUnmodifiableSet());
      return new Script(file, withheldOptions, all, change, jvmDefaults, classPath);
    }

    /** The JDK that runs it. */
    public Path javaHome() {
      return change.orElse(null) instanceof Change.Jdk jdk
          ? jdk.home()
          : Path.of(System.getProperty("java.home"));
    }

    /** The flags that its variant adds. */
    public List<String> addedOptions() {
      return change.orElse(null) instanceof Change.Flags flags ? flags.options() : List.of();
    }

    @Override
    public String language() {
      return file.toString().endsWith(".kt") ? "kotlin" : "java";
    }
  }

  /**
   * A program in a folder of {@code peers/}.
   *
   * @param buildTweaks the tweaks that must be compiled in
   * @param heapTweaks the tweaks that make it reserve a heap at the start, as a JVM does
   */
  record Peer(
      Path folder,
      String language,
      String name,
      List<String> buildTweaks,
      List<String> heapTweaks,
      boolean jit)
      implements Program {
    public Peer alsoBuiltWith(String tweak) {
      List<String> all = Stream.concat(buildTweaks.stream(), Stream.of(tweak)).toList();
      return new Peer(folder, language, name, all, heapTweaks, jit);
    }

    /** The peer's folder, and its language's folder, whose harness it may use. */
    public List<Path> sourceFolders() {
      return Stream.of(folder, folder.resolveSibling(language))
          .distinct()
          .filter(Files::isDirectory)
          .toList();
    }
  }

  /** A command given with {@code --external}, and the folder it was given in. */
  record External(String name, List<String> command, Path folder) implements Program {
    @Override
    public String language() {
      return "external";
    }

    /** Each word of the command as a path, which may not exist. The keys are for messages. */
    public Map<String, Path> possibleFiles() {
      Map<String, Path> files = new LinkedHashMap<>();
      for (String word : command) {
        Path file = folder.resolve(word);
        files.put(
            word + " of --external " + name,
            files.isEmpty() ? Tool.find(word, folder).orElse(file) : file);
      }
      return files;
    }
  }
}
