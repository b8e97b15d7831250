package lib.family;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleSupplier;
import lib.results.Metric;

/**
 * What {@code workloads/FAMILY/Definition.java} tells the runner. It runs in the runner, and shares
 * no code with the programs whose answers it checks.
 */
public interface Family {
  /**
   * For work that keeps almost nothing alive. Touching a GiB can take half a second of each run.
   */
  long SMALL_HEAP_MIB = 256;

  List<Case> cases();

  /** The right answer of one pass. */
  Expected expected(Work work);

  default List<Parameter> parameters() {
    return List.of();
  }

  /** Its own numbers, which scripts record with {@code job.metric}. */
  default List<Metric> metrics() {
    return List.of();
  }

  /** More of those, which follow from a run's result. Any that is NaN is left out. */
  default Map<String, Double> derived(Result result) {
    return Map.of();
  }

  /** Why a run's metrics cannot be true, which makes it invalid. */
  default Optional<String> faultIn(Result result) {
    return Optional.empty();
  }

  /** The largest size that the programs can represent. */
  default long largestSize() {
    return Integer.MAX_VALUE;
  }

  /** What a size has to be, such as "a power of 2", if this one is not. */
  default Optional<String> sizeRuleBrokenBy(long size) {
    return Optional.empty();
  }

  /**
   * The size that is about so many times the work, for a run on many CPUs. Work that cannot spread
   * over them keeps its size.
   */
  default long grown(Work work, int times) {
    return work.size();
  }

  /** How often each operation does the parameter {@code work}. The more, the smaller its size. */
  default long workPerOperation(Work work) {
    return 1;
  }

  /** Every JVM's heap is a multiple of this, and large enough for the tasks and the data. */
  default long leastHeapMib() {
    return 1024;
  }

  /** The most tasks that can be alive at once, for the memory and thread estimates. */
  default long liveTasks(Work work) {
    return 2;
  }

  /** The same for an implementation whose tasks are OS threads, which may pool them. */
  default long liveThreads(Work work) {
    return liveTasks(work);
  }

  /** The most bytes of buffers and data that can be alive at once, for the memory estimate. */
  default double dataBytes(Work work) {
    return 0;
  }

  /** Whether memory is the point, so that a JVM starts from a small heap and lets it grow. */
  default boolean aboutFootprint() {
    return false;
  }

  /** What {@code run.java --verify} asks of each implementation. */
  default List<Probe> probes() {
    return List.of();
  }

  /**
   * Values of parameters, any of which makes it different work for different implementations. Such
   * a case is reported, and is part of no mean.
   */
  default Map<String, String> unlikeWork() {
    return Map.of();
  }

  /** Whether its cases are hazards: reported by the detail {@code outcome}, and not ranked. */
  default boolean isHazard() {
    return false;
  }

  /** Whether it runs only when it is named, and in no profile by default. */
  default boolean byNameOnly() {
    return false;
  }

  /** The warm-up passes that it needs to say anything, even in a smoke run. */
  default int leastWarmupPasses() {
    return 0;
  }

  /** How many times the usual a warm-up may last, if it has not settled sooner. */
  default int warmupPatience() {
    return 1;
  }

  /**
   * The parameters as programs get them.
   *
   * @param stepNanos what a step of splitmix64 takes, calibrated once for a result set
   */
  default Map<String, String> programParams(Map<String, String> params, DoubleSupplier stepNanos) {
    return params;
  }

  /** How long a pass takes on any machine because it follows a schedule, for the time estimate. */
  default long scheduledMillis(Work work) {
    return 0;
  }

  /**
   * The scripts, by file name without its extension, that are known to give the same figures in
   * turns as unbroken. Any other is first measured both ways, unless it is as it was shipped.
   */
  default Set<String> safeInTurns() {
    return Set.of();
  }

  /**
   * How long a rival runs at a turn, if its passes are no longer. With zero, rivals run back to
   * back, as work that is timed in a single pass must.
   */
  default Duration slice() {
    return aboutFootprint() ? Duration.ZERO : Duration.ofMillis(20);
  }
}
