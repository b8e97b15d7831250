package lib.jmh.driver;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * One method in one mode, as a build's own JMH describes it.
 *
 * @param ownMillis how long a run takes if it cannot be cut into turns, and otherwise 0
 * @param forkOptions what JMH would give the JVM of its fork, but for the file of hints
 * @param hints the text of that file
 */
public record Benchmark(
    String name,
    String mode,
    Map<String, List<String>> params,
    long ownMillis,
    List<String> forkOptions,
    String hints)
    implements Serializable {
  /** The argument, before a file's name, that makes the driver write a list of these there. */
  public static final String LIST_INTO = "--list-into";

  /** The system property that tells the driver which to run. */
  public static final String PROPERTY = "handoff.jmh";

  public static final String HINTS_FLAG = "-XX:CompileCommandFile=";

  /** The value of {@link #PROPERTY}. */
  public static String idOf(String name, String mode) {
    return name + ":" + mode;
  }

  public String id() {
    return idOf(name, mode);
  }
}
