package lib.runner.plan;

import java.util.List;
import java.util.function.Predicate;
import lib.family.Family;
import lib.family.Work;
import lib.runner.catalog.Implementation;
import lib.runner.host.Limits;

/** Raises the size with the CPU count. Otherwise a pass would mostly time workers waking up. */
final class Growth {
  /** The profiles' sizes are made for this many. */
  private static final int CPUS_OF_A_SIZE = 2;

  /** The share of the total memory that a size may need. Free memory would vary by the day. */
  private static final double MEMORY_SHARE = 0.5;

  private Growth() {}

  /** All rivals get the same size, and it grows only so far that none of them stops fitting. */
  static Work of(
      Family family, Work work, List<Implementation> rivals, int threads, Limits limits) {
    List<Implementation> fitting = rivals.stream().filter(fits(family, work, limits)).toList();
    for (int times = threads / CPUS_OF_A_SIZE; times > 1; times /= 2) {
      Work larger = new Work(family.grown(work, times), work.params());
      if (larger.size() <= family.largestSize()
          && fitting.stream().allMatch(fits(family, larger, limits))) {
        return larger;
      }
    }
    return work;
  }

  private static Predicate<Implementation> fits(Family family, Work work, Limits limits) {
    long memory = (long) (MEMORY_SHARE * limits.wholeMemoryBytes());
    Limits steady = new Limits(memory, memory, limits.threads(), limits.cpuQuota());
    return rival -> Demand.of(family, work, rival, limits).exceeds(steady, false).isEmpty();
  }
}
