package lib.runner.plan;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiPredicate;
import lib.family.Family;
import lib.family.OpenLoop;
import lib.family.Parameter;
import lib.family.Work;
import lib.harness.Durations;
import lib.runner.catalog.Implementation;
import lib.runner.host.Limits;
import lib.stats.Lead;

/** Fits a profile's size to the CPUs and the work of a cell. All its rivals get the same. */
final class Sizes {
  /** The profiles' sizes are made for this many. */
  private static final int CPUS_OF_A_SIZE = 2;

  /** The share of the total memory that a size may need. Free memory would vary by the day. */
  private static final double MEMORY_SHARE = 0.5;

  /** Work makes passes long, so they are cut to about this much of it. */
  private static final long WORK_NANOS_IN_A_PASS = 20_000_000;

  /** With less, filling a channel's buffer would be much of a pass. */
  private static final long LEAST_WORK_IN_A_PASS = 10_000;

  private static final long LEAST_SIZE = 100;
  private static final long NANOS_OF_A_STEP = 3;

  private Sizes() {}

  static long of(
      Family family, Work work, List<Implementation> rivals, int threads, Limits limits) {
    if (family instanceof OpenLoop) {
      return work.size();
    }
    long size = grown(family, work, rivals, threads, limits);
    long times = Math.max(1, family.workPerOperation(work));
    OptionalLong nanos = nanosOfWork(family, work);
    if (nanos.isEmpty() && times > 1 && work.count(Lead.WORK) > 0) {
      nanos = OptionalLong.of(NANOS_OF_A_STEP * work.count(Lead.WORK));
    }
    long least = Math.min(size, Math.max(LEAST_SIZE, LEAST_WORK_IN_A_PASS / times));
    return nanos.isEmpty()
        ? size
        : Math.clamp(WORK_NANOS_IN_A_PASS / times / nanos.getAsLong(), least, size);
  }

  /** Present if the parameter {@code work} is a time, and not a count of steps. */
  static OptionalLong nanosOfWork(Family family, Work work) {
    boolean isTime =
        family.parameters().contains(Parameter.work()) && !work.param(Lead.WORK).matches("\\d+");
    return isTime ? Durations.parse(work.param(Lead.WORK)) : OptionalLong.empty();
  }

  /**
   * On many CPUs a pass would mostly time workers waking up. It grows until a rival would not fit.
   */
  private static long grown(
      Family family, Work work, List<Implementation> rivals, int threads, Limits limits) {
    long memory = (long) (MEMORY_SHARE * (double) limits.wholeMemoryBytes());
    Limits steady =
        new Limits(memory, limits.wholeMemoryBytes(), limits.threads(), limits.cpuQuota());
    BiPredicate<Implementation, Work> fits =
        (rival, sized) ->
            Demand.of(family, sized, rival, Optional.empty(), steady)
                .exceeds(steady, false)
                .isEmpty();
    for (int times = threads / CPUS_OF_A_SIZE; times > 1; times /= 2) {
      Work larger = new Work(family.grown(work, times), work.params());
      if (larger.size() <= family.largestSize()
          && rivals.stream()
              .allMatch(rival -> fits.test(rival, larger) || !fits.test(rival, work))) {
        return larger.size();
      }
    }
    return work.size();
  }
}
