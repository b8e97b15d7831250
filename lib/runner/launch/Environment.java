package lib.runner.launch;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Keeps variables that would quietly tune a runtime away from the measured programs. */
public final class Environment {
  private static final Pattern TUNING =
      Pattern.compile(
          "JAVA_TOOL_OPTIONS|_JAVA_OPTIONS|JDK_JAVA_OPTIONS|GO(MAXPROCS|GC|DEBUG|MEMLIMIT)"
              + "|RUST_MIN_STACK|GLIBC_TUNABLES|(TOKIO|RAYON|MIMALLOC|MALLOC|TCMALLOC|TBB)_.*");

  /** The variables of docs/protocol.md. Only the runner sets them. */
  static final String TURNS = "HANDOFF_TURNS";

  static final String MOST_THREADS = "HANDOFF_MOST_THREADS";

  static final String HEAP_BYTES = "HANDOFF_HEAP_BYTES";

  private Environment() {}

  static void clean(Map<String, String> variables) {
    variables.keySet().removeIf(TUNING.asMatchPredicate());
    // The supervisor's shell would run this file.
    variables.remove("BASH_ENV");
    variables.remove(TURNS);
    variables.remove("HANDOFF_SPANS");
    variables.remove(MOST_THREADS);
  }

  /** A note that names the variables which are removed, if there are any. */
  public static Optional<String> note() {
    List<String> removed =
        System.getenv().keySet().stream().filter(TUNING.asMatchPredicate()).sorted().toList();
    return removed.isEmpty()
        ? Optional.empty()
        : Optional.of("measured programs ran without " + String.join(", ", removed));
  }
}
