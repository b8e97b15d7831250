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
    return List.of(
        fanout("fanout", "wait 40 ms", new Sizes(100, 10_000)),
        fanout("fanout-blocking", "block their thread for 20 ms", new Sizes(10, 100))
            .with(Map.of("sleep", "20", "blocking", "yes")));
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
