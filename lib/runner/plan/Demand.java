package lib.runner.plan;

import java.util.List;
import java.util.Optional;
import lib.family.Family;
import lib.family.Work;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.TaskCost;
import lib.runner.host.Limits;

/**
 * An estimate of what a run needs, so that one that cannot fit is skipped and not tried.
 *
 * @param heapMib the heap that a JVM is given
 */
public record Demand(long heapMib, double memoryBytes, long osThreads) {
  private static final double GIB = 1 << 30;
  private static final double MIB = 1 << 20;

  private static final long USUAL_HEAP_MIB = 1024;
  private static final long SMALLEST_HEAP_MIB = 64;

  /**
   * For work that keeps almost nothing alive. Touching a GiB can take 0.7 s in a virtual machine.
   */
  private static final long LEAN_HEAP_MIB = 256;

  private static final double MOST_LIVE_BYTES_IN_A_LEAN_HEAP = MIB;

  /** A collector needs room beyond the live data. With less, its pauses become the benchmark. */
  private static final int HEAP_HEADROOM = 2;

  /** The runtime's code, stacks and tables, and the runner beside it. */
  private static final double OVERHEAD_BYTES = 0.25 * GIB;

  /** Threads of the runtime, the runner and the user's other processes. */
  private static final int SPARE_THREADS = 200;

  /** Parking this many OS threads takes seconds, and twice as many strains a default kernel. */
  private static final int MOST_THREADS_IN_PROFILES = 10_000;

  private static final int MOST_THREADS_ON_REQUEST = 20_000;

  public static Demand of(Family family, Work work, Implementation implementation, Limits limits) {
    return of(family, work, implementation, leastHeapMib(limits));
  }

  /** With a smaller heap, if all the rivals keep so little alive that it makes no difference. */
  static Demand lean(
      Family family,
      Work work,
      Implementation implementation,
      List<Implementation> rivals,
      Limits limits) {
    boolean small =
        rivals.stream()
            .allMatch(rival -> liveBytes(family, work, rival) <= MOST_LIVE_BYTES_IN_A_LEAN_HEAP);
    long usual = leastHeapMib(limits);
    return of(family, work, implementation, small ? Math.min(usual, LEAN_HEAP_MIB) : usual);
  }

  private static double liveBytes(Family family, Work work, Implementation implementation) {
    TaskCost task = implementation.task();
    return family.dataBytes(work)
        + (task.osThread() ? 0 : (double) family.liveTasks(work) * task.bytes());
  }

  private static Demand of(Family family, Work work, Implementation implementation, long step) {
    boolean osThreads = implementation.task().osThread();
    long tasks = osThreads ? family.liveThreads(work) : family.liveTasks(work);
    double taskBytes = (double) tasks * implementation.task().bytes();
    double live = liveBytes(family, work, implementation);
    long heapMib = step * Math.max(1, (long) Math.ceil(live * HEAP_HEADROOM / MIB / step));
    boolean preTouched = implementation.holdsHeap() && !family.aboutFootprint();
    double memory = (preTouched ? heapMib * MIB : live) + (osThreads ? taskBytes : 0);
    return new Demand(heapMib, memory + OVERHEAD_BYTES, osThreads ? tasks : 0);
  }

  /** With a first heap that the program's own flags set, and that is touched at its start. */
  Demand startingWith(long ownMib) {
    return new Demand(heapMib, memoryBytes + (double) (ownMib - heapMib) * MIB, osThreads);
  }

  /** The heap, halved until two rivals fit into the total memory. Free memory varies by the day. */
  private static long leastHeapMib(Limits limits) {
    long mib = USUAL_HEAP_MIB;
    while (mib > SMALLEST_HEAP_MIB
        && 2 * (mib * MIB + OVERHEAD_BYTES) > Lineup.ROOM * limits.wholeMemoryBytes()) {
      mib /= 2;
    }
    return mib;
  }

  /** A note, if heaps are smaller than elsewhere. */
  static Optional<String> noteOn(Limits limits) {
    return Optional.of(leastHeapMib(limits))
        .filter(mib -> mib < USUAL_HEAP_MIB)
        .map(
            mib ->
                "heaps are from %d MiB and not from 1 GiB, to fit into %.1f GiB of memory"
                    .formatted(mib, limits.wholeMemoryBytes() / GIB));
  }

  /** The most OS threads that a run may start. */
  static long mostThreads(Limits limits, boolean sizeWasGiven) {
    int most = sizeWasGiven ? MOST_THREADS_ON_REQUEST : MOST_THREADS_IN_PROFILES;
    return Math.min(most + SPARE_THREADS, limits.threads() - SPARE_THREADS);
  }

  /** Why the run should not be tried, if there is a reason. */
  Optional<String> exceeds(Limits limits, boolean sizeWasGiven) {
    int most = sizeWasGiven ? MOST_THREADS_ON_REQUEST : MOST_THREADS_IN_PROFILES;
    if (osThreads > most) {
      String who = sizeWasGiven ? "--size allows" : "the profiles stop at";
      return Optional.of("needs %,d OS threads; %s %,d".formatted(osThreads, who, most));
    }
    if (osThreads > 0 && osThreads + SPARE_THREADS > limits.threads()) {
      return Optional.of(
          "needs about %,d OS threads; this machine allows %,d"
              .formatted(osThreads + SPARE_THREADS, limits.threads()));
    }
    if (memoryBytes > limits.memoryBytes()) {
      return Optional.of(
          "needs about %,.1f GiB of memory; %,.1f GiB are available"
              .formatted(memoryBytes / GIB, limits.memoryBytes() / GIB));
    }
    return Optional.empty();
  }
}
