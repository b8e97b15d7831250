package lib.results;

/** Which of its two figures tells what a JVM's parked task costs. */
public final class TaskMemory {
  /** With fewer tasks, a JVM's resident memory follows its heap policy more than the tasks. */
  public static final long LEAST_FOR_JVM_RESIDENT = 100_000;

  private TaskMemory() {}

  /** Whether resident memory is missing or means nothing, so that the live heap must do. */
  public static boolean onlyHeapTells(long tasks, double resident, double heap) {
    // Far above the live heap, it holds native stacks. Far below, as under ZGC, it is wrong.
    boolean drowned = tasks < LEAST_FOR_JVM_RESIDENT && !(resident > 20 * heap);
    return Double.isNaN(resident) || drowned || resident < 0.75 * heap;
  }
}
