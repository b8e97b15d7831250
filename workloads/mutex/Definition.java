import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Probe;
import lib.family.Work;
import lib.results.Cause;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * Workers share n cycles of lock, increment, unlock. The checksum is the shared counter.
 *
 * <p>With work above 0, cycle i first adds mix(i, work) to its worker's sum. Then, inside the lock
 * and before the increment, it adds mix(counter, work) to a shared sum. The checksum is then the
 * counter plus all those sums.
 *
 * <p>With start=queued, the parent holds the lock until every worker has started, or each would be
 * done before the next had woken. A worker's share is of the first n / workers acquisitions, during
 * which none can run out of cycles.
 */
public class Definition implements Family {
  /** Unless they start in the queue, each worker is done before the next has woken. */
  private static final Map<String, String> FAIR = Map.of("lock", "fair", "start", "queued");

  private static final Metric SHARE =
      Metric.lowerIsBetter("largest_worker_share", "top worker's share", Metric.SHARE)
          .shownInOverview();

  private static final Cause COMING_BACK =
      new Cause(
          List.of("platform"),
          List.of("virtual"),
          "A lock is fastest while one worker keeps it. OS threads that lose it sleep in the"
              + " kernel, and virtual threads come back sooner to contend.",
          Metrics.CORES_USED,
          1.2,
          1.5);

  @Override
  public List<Case> cases() {
    String description = "8 workers contend for one lock around a counter";
    String fair = "8 workers take a fair lock in the order in which they asked for it";
    return List.of(
        new Case("mutex", description, Group.TASKS, new Sizes(10_001, 1_000_000))
            .worded(words("One lock", "One contended lock").explainedBy(COMING_BACK)),
        new Case("mutex-fair", fair, Group.TASKS, new Sizes(1_001, 20_000))
            .with(FAIR)
            .onAllCpusOnly()
            .worded(words("One fair lock", "One fair lock")));
  }

  private static Wording words(String lock, String kind) {
    return Wording.titled(lock + ", {workers} workers")
        .ofKind(kind)
        .counting("acquisitions")
        .showing(SHARE, "top worker's share, where 1/{workers} is fair");
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.count("workers", 8, 1, 100_000),
        Parameter.work(),
        Parameter.choice("lock", "reentrant", "fair", "synchronized").optional(),
        Parameter.choice("start", "free", "queued").optional());
  }

  @Override
  public List<Metric> metrics() {
    return List.of(SHARE);
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    long steps = work.count("work");
    // Outside the lock the indices are mixed, and inside it the counter's values: both are 0..n-1.
    long mixed = steps == 0 ? 0 : 2 * Expected.mixedSum(work.size(), steps);
    return new Expected(work.size(), work.size() + mixed);
  }

  @Override
  public long liveTasks(Work work) {
    return work.count("workers");
  }

  @Override
  public List<Probe> probes() {
    return List.of(new Probe.Exclusion(Map.of()), new Probe.Exclusion(FAIR));
  }
}
