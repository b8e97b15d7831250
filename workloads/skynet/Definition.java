import java.util.List;
import java.util.Optional;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/** A 10-way tree of tasks with n leaves. A leaf yields its number, and a node their sum. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "a 10-way tree of tasks with n leaves";
    Wording words =
        Wording.titled("A tree of {n} tasks")
            .ofKind("Fork-join")
            .counting("nodes")
            .showing(Metrics.WALL, "time")
            .showing(Metrics.SPEEDUP, "speed-up from the fewest CPUs");
    return List.of(
        new Case("skynet", description, Group.FORK_JOIN, new Sizes(1_000, 1_000_000))
            .worded(words));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.cutoff(0, 0));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected((10 * work.size() - 1) / 9, Expected.triangle(work.size()));
  }

  @Override
  public long largestSize() {
    return 1_000_000_000;
  }

  @Override
  public Optional<String> sizeRuleBrokenBy(long size) {
    return Long.toString(size).matches("10*") ? Optional.empty() : Optional.of("a power of 10");
  }

  @Override
  public long grown(Work work, int times) {
    return work.size() * (long) Math.pow(10, (double) Math.round(Math.log10(times)));
  }

  @Override
  public long liveTasks(Work work) {
    // Every task runs down to one node that forks no more.
    long tasks = 1;
    for (long leaves = work.size(); leaves > Math.max(1, work.count("cutoff")); leaves /= 10) {
      tasks *= 10;
    }
    return tasks;
  }
}
