package lib.jmh.driver;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import lib.harness.OwnStretches;

/**
 * One method or group in one mode, as a build's own JMH lists it.
 *
 * @param threads as its annotation gives them, so -1 for all CPUs
 * @param split the threads of each member of its group
 * @param generatedClass the class that JMH wrote to run it
 * @param needsOwnIterations whether its annotations alone rule out turns
 * @param iterations those of its annotations
 * @param jvm what {@code @Fork} names, or empty
 * @param forkOptions what JMH would give the JVM of its fork, but for the file of hints
 * @param hints the text of that file
 */
public record Listing(
    String name,
    String mode,
    int threads,
    List<Integer> split,
    String unit,
    int batch,
    Map<String, List<String>> params,
    String generatedClass,
    boolean needsOwnIterations,
    OwnStretches iterations,
    String jvm,
    List<String> forkOptions,
    String hints)
    implements Serializable {
  /** The argument, before a file's name, that makes the driver write a list of these there. */
  public static final String LIST_INTO = "--list-into";

  /** The system property that tells the driver which to run, as {@code NAME:MODE}. */
  public static final String PROPERTY = "handoff.jmh";

  /** The system property that makes the driver run iterations of the benchmark's own length. */
  public static final String OWN_ITERATIONS = "handoff.jmh.ownIterations";

  public static final String HINTS_FLAG = "-XX:CompileCommandFile=";
}
