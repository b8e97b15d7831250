import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * A task starts n tasks, each of which waits and then sends it its index.
 *
 * <p>The index goes through a channel that never fills, or completes a future or stream. The parent
 * counts and sums once it has started all. With blocking=yes, the wait blocks the worker thread;
 * threads and goroutines have only one sleep, and use it.
 *
 * <p>A task's latency runs from just before the parent started it to just after its wait, less the
 * sleep. most_alive is the peak of a shared count that a task raises just before its wait and
 * lowers just after.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    Wording waiting =
        Wording.titled("{n} tasks that each wait {sleep} ms")
            .ofKind("Many tasks that sleep")
            .showing(Metrics.WALL, "wall time")
            .showing(Metrics.P99, "p99 lateness")
            .showing(Metrics.PEAK_RSS, "the whole process")
            .noting(
                "A task's lateness counts from its own start, so slow starts show only in the wall"
                    + " time.");
    Wording blocking =
        Wording.titled("{n} tasks that block their thread for {sleep} ms")
            .ofKind("A blocking call in a task")
            .showing(Metrics.WALL, "wall time")
            .noting(
                "Blocking holds up a worker of Kotlin's or Tokio's pool, but not a goroutine's or a"
                    + " virtual thread's.")
            .curedBy(
                "The cure is the runtime's own sleep, as in fanout, or Dispatchers.IO and"
                    + " spawn_blocking.");
    return List.of(
        fanout("fanout", "wait 40 ms", new Sizes(100, 10_000)).worded(waiting),
        fanout("fanout-blocking", "block their thread for 20 ms", new Sizes(10, 100))
            .with(Map.of("sleep", "20", "blocking", "yes"))
            .worded(blocking));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.count("sleep", 40, 0, 60_000), Parameter.choice("blocking", "no", "yes"));
  }

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.neutral("most_alive", "most alive", Metric.COUNT));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long liveTasks(Work work) {
    return work.size();
  }

  @Override
  public double dataBytes(Work work) {
    // Two readings of the clock, and a message with its node.
    return work.size() * 64.0;
  }

  /** A blocking sleep holds up a pool's worker, and nothing of Go's or a virtual thread's. */
  @Override
  public Map<String, String> unlikeWork() {
    return Map.of("blocking", "yes");
  }

  @Override
  public boolean aboutFootprint() {
    return true;
  }

  private static Case fanout(String name, String how, Sizes sizes) {
    String description = "n tasks each " + how + "; the latency is how late they wake";
    return new Case(name, description, Group.WAITING, sizes).onAllCpusOnly();
  }
}
