import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * The naive Fibonacci recursion: a node forks n - 1 and computes n - 2 itself.
 *
 * <p>A node k under 2 is a leaf, and yields k. Every node counts as an operation. The count and the
 * sum each fit in 32 bits, so one word can carry both.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "recursive Fibonacci, a task for every fork";
    Wording words =
        Wording.titled("Fibonacci of {n}")
            .ofKind("Fork-join")
            .counting("nodes")
            .showing(Metrics.WALL, "time")
            .showing(Metrics.SPEEDUP, "speed-up from the fewest CPUs");
    return List.of(new Case("fib", description, Group.FORK_JOIN, new Sizes(12, 28)).worded(words));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.cutoff(0, 0));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(2 * fibonacci(work.size() + 1) - 1, fibonacci(work.size()));
  }

  @Override
  public long largestSize() {
    // Programs may count the nodes in 32 bits.
    return 45;
  }

  @Override
  public long grown(Work work, int times) {
    // Each level has 1.618 times the nodes.
    return work.size() + Math.round(Math.log(times) / Math.log(1.618));
  }

  @Override
  public long liveTasks(Work work) {
    // The root, and a task for each node above the cutoff.
    long levels = Math.max(0, work.size() - Math.max(1, work.count("cutoff")));
    return fibonacci(levels + 2);
  }

  private static long fibonacci(long n) {
    long current = 0;
    long next = 1;
    for (long i = 0; i < n; i++) {
      long sum = current + next;
      current = next;
      next = sum;
    }
    return current;
  }
}
