package lib.runner.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lib.runner.build.store.Fingerprint;

/**
 * A program that is ready to start.
 *
 * @param jvmOptions a script's own options
 * @param command for a script, what follows {@code java} and its options; else the whole command
 * @param versions of its compiler and libraries
 * @param jars the script's jar and the jars of its libraries
 */
public record Built(
    List<String> jvmOptions,
    List<String> command,
    Map<String, String> versions,
    Fingerprint from,
    List<Path> jars) {
  /** A peer or an external program, which has no jars. */
  public Built(
      List<String> jvmOptions,
      List<String> command,
      Map<String, String> versions,
      Fingerprint from) {
    this(jvmOptions, command, versions, from, List.of());
  }

  public Built withOptions(List<String> others) {
    return new Built(others, command, versions, from, jars);
  }

  /** What starts a script with its own options alone. */
  public List<String> launchOn(Path javaHome) {
    List<String> java = List.of(javaHome.resolve("bin/java").toString());
    return Stream.of(java, jvmOptions, command).flatMap(List::stream).toList();
  }
}
