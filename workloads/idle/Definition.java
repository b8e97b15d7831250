import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * n tasks block on one gate, and memory is read. The checksum counts those that then pass it.
 *
 * <p>The operations are the tasks that are proven parked. With a depth, a task first recurses until
 * it has that many frames, and each frame adds another 1 as it returns. A model with no stacks
 * nests that many boxed futures or suspended calls. A JIT compiler may merge frames.
 *
 * <p>There is one timed pass. Warm up with 300 passes of at most 1,000 tasks (none for OS threads),
 * collect, wait 200 ms and read resident memory. Park all n, wait 200 ms and read it again: the
 * growth over n is bytes_per_task. A JVM then collects, and reports heap_bytes_per_task too.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    Sizes sizes = new Sizes(200, 10_000, List.of(10_000L, 1_000_000L));
    Case idle = new Case("idle", "memory held by n tasks parked at one gate", Group.TASKS, sizes);
    Case deep =
        new Case(
                "idle-deep",
                "memory held by n tasks, each parked 30 frames deep",
                Group.TASKS,
                sizes)
            .with(Map.of("depth", "30"));
    return List.of(
        weighed(idle, "{n} waiting tasks"),
        weighed(deep, "{n} tasks that wait {depth} frames deep"));
  }

  private static Case weighed(Case waiting, String title) {
    Wording words =
        Wording.titled(title)
            .ofKind("Waiting tasks")
            .showing(Metrics.BYTES_PER_TASK, "memory of one more")
            .showing(Metrics.HEAP_BYTES_PER_TASK, "live heap of one more")
            .showing(Metrics.PEAK_RSS, "the whole process");
    return waiting.judgedBy(Figure.BYTES_PER_TASK).worded(words);
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("depth", 0, 0, 1000).optional());
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), work.size() * (1 + work.count("depth")));
  }

  @Override
  public long liveTasks(Work work) {
    return work.size();
  }

  @Override
  public double dataBytes(Work work) {
    // A small frame, on a stack that grows by doubling.
    return work.size() * 64.0 * work.count("depth");
  }

  @Override
  public boolean aboutFootprint() {
    return true;
  }
}
