package lib.runner.plan;

import java.util.Optional;
import lib.family.Family;
import lib.family.Work;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Limits;

/**
 * An estimate of what a run needs, so that one that cannot fit is skipped and not tried.
 *
 * @param heapMib the heap of its case and size, which every JVM is given
 * @param liveBytes what it keeps in that heap, if it has one
 */
public record Demand(long heapMib, double liveBytes, double memoryBytes, long osThreads) {
  /** The share of the available memory and threads that a match may hold. The rest is slack. */
  public static final double ROOM = 0.8;

  private static final double GIB = 1 << 30;
  private static final double MIB = 1 << 20;
  private static final long SMALLEST_HEAP_MIB = 64;

  /** About what a waiting virtual thread holds. */
  private static final double HEAP_BYTES_OF_A_TASK = 1000;

  /** A family's count of tasks may be far above what most rivals hold, and all touch their heap. */
  private static final double MOST_TOUCHED_FOR_TASKS = 16 * GIB;

  /** A collector needs room beyond the live data. With less, its pauses become the benchmark. */
  private static final int HEAP_HEADROOM = 2;

  /** The runtime's code, stacks and tables, and the runner beside it. */
  private static final double OVERHEAD_BYTES = 0.25 * GIB;

  /** Threads of the runtime, the runner and the user's other processes. */
  private static final int SPARE_THREADS = 200;

  /** Parking this many OS threads takes seconds, and twice as many strains a default kernel. */
  private static final int MOST_THREADS_IN_PROFILES = 10_000;

  private static final int MOST_THREADS_ON_REQUEST = 20_000;

  /** {@code ownHeapMib} is a first size that the program's own flags set. */
  public static Demand of(
      Family family,
      Work work,
      Implementation implementation,
      Optional<Long> ownHeapMib,
      Limits limits) {
    boolean osThreads = implementation.task().osThread();
    long tasks = osThreads ? family.liveThreads(work) : family.liveTasks(work);
    double taskBytes = (double) tasks * implementation.task().bytes();
    double live = family.dataBytes(work) + (osThreads ? 0 : taskBytes);
    long heapMib = heapMibOf(family, work, limits);
    boolean preTouched = implementation.holdsHeap() && !family.aboutFootprint();
    double memory =
        (preTouched ? (double) ownHeapMib.orElse(heapMib) * MIB : live)
            + (osThreads ? taskBytes : 0);
    boolean hasOurHeap =
        preTouched && ownHeapMib.isEmpty() && implementation.program() instanceof Program.Script;
    return new Demand(
        heapMib, hasOurHeap ? live : 0, memory + OVERHEAD_BYTES, osThreads ? tasks : 0);
  }

  /** It goes by the machine's total memory, since free memory varies by the day. */
  private static long heapMibOf(Family family, Work work, Limits limits) {
    double forTasks = HEAP_HEADROOM * HEAP_BYTES_OF_A_TASK * (double) family.liveTasks(work);
    double most =
        family.aboutFootprint()
            ? forTasks
            : Math.min(MOST_TOUCHED_FOR_TASKS, (double) limits.wholeMemoryBytes() / 4);
    double needed = HEAP_HEADROOM * family.dataBytes(work) + Math.min(forTasks, most);
    long step = leastHeapMib(family.leastHeapMib(), limits);
    return step * Math.max(1, (long) Math.ceil(needed / MIB / (double) step));
  }

  /** Halved until two rivals fit. */
  private static long leastHeapMib(long usual, Limits limits) {
    long mib = usual;
    while (mib > SMALLEST_HEAP_MIB
        && 2 * ((double) mib * MIB + OVERHEAD_BYTES) > ROOM * (double) limits.wholeMemoryBytes()) {
      mib /= 2;
    }
    return mib;
  }

  /** A note, if a family's heaps are smaller than elsewhere. */
  static Optional<String> noteOn(Family family, Limits limits) {
    return Optional.of(leastHeapMib(family.leastHeapMib(), limits))
        .filter(mib -> mib < family.leastHeapMib())
        .map(
            mib ->
                "heaps are from %d MiB, to fit into %.1f GiB of memory"
                    .formatted(mib, (double) limits.wholeMemoryBytes() / GIB));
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
    } else if (osThreads > 0 && osThreads + SPARE_THREADS > limits.threads()) {
      return Optional.of(
          "needs about %,d OS threads; this machine allows %,d"
              .formatted(osThreads + SPARE_THREADS, limits.threads()));
    } else if (memoryBytes > (double) limits.memoryBytes()) {
      return Optional.of(
          "needs about %,.1f GiB of memory; %,.1f GiB are available"
              .formatted(memoryBytes / GIB, (double) limits.memoryBytes() / GIB));
    }
    return Optional.of(
            "keeps about %,.1f GiB alive; the heap at this size is %,.1f GiB"
                .formatted(liveBytes / GIB, (double) heapMib / 1024))
        .filter(
            _ ->
                liveBytes > (double) heapMib * MIB
                    && (double) heapMib * MIB
                        >= Math.min(
                            MOST_TOUCHED_FOR_TASKS, (double) limits.wholeMemoryBytes() / 4));
  }
}
