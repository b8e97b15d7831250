package lib.family;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.harness.OwnStretches;
import lib.results.Benchmark;

/**
 * A JMH benchmark. Unlike other work, it comes from the builds that are measured, so each has its
 * own form of it, or none. It has no right answer.
 */
public interface BenchmarkFamily extends Family {
  /** How this implementation runs it on so many CPUs. Empty if its build lacks it. */
  Optional<Fork> forkIn(String impl, int cpus);

  /** The secondary result that it is judged by, if it has one of that name. */
  Optional<String> score();

  /**
   * The JVM of a run.
   *
   * @param params the values of each parameter
   * @param javaHome present if it names a JVM of its own
   * @param heapMib the heap that it takes at its start
   * @param iterations present if it cannot take turns
   */
  record Fork(
      Benchmark benchmark,
      Map<String, List<String>> params,
      List<String> jvmOptions,
      Optional<Path> javaHome,
      long heapMib,
      Optional<OwnStretches> iterations) {
    public boolean takesTurns() {
      return iterations.isEmpty();
    }
  }

  @Override
  default Expected expected(Work work) {
    throw new UnsupportedOperationException("a benchmark has no right answer");
  }

  @Override
  default long largestSize() {
    return 1;
  }
}
