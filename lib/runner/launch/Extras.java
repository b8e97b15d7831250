package lib.runner.launch;

import java.util.List;

/**
 * Additions to a run's command, for verifying, tracing or profiling it.
 *
 * @param wrapper a command that starts the rest
 * @param classesFirst what goes before a script's own class path
 * @param arguments what follows the protocol's own
 */
public record Extras(
    List<String> wrapper,
    List<String> jvmOptions,
    List<String> classesFirst,
    List<String> arguments) {
  public static final Extras NONE = new Extras(List.of(), List.of(), List.of());

  public Extras(List<String> wrapper, List<String> jvmOptions, List<String> arguments) {
    this(wrapper, jvmOptions, List.of(), arguments);
  }
}
