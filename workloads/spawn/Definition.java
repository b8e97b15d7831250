import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Cause;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * n tasks are started, of which task i yields i. The shape says who starts them.
 *
 * <p>In a "fan", a task starts all n, then joins, counts and sums them. In a "chain", task i is
 * given a count and a sum, adds 1 and i, starts task i + 1 with them and ends without joining it;
 * the last hands them to the thread that waits for the pass. "remote" is a fan whose parent is an
 * OS thread outside the runtime. Go has no such thread, and uses a goroutine that is locked to its
 * own.
 */
public class Definition implements Family {
  private static final Sizes SIZES = new Sizes(200, 10_000, List.of(10_000L, 1_000_000L));

  @Override
  public List<Case> cases() {
    Cause kernel =
        new Cause(
            List.of("virtual", "go", "kotlin", "tokio"),
            List.of("platform", "crossbeam"),
            "The kernel must create each OS thread, switch to it, and end it.",
            Metrics.SWITCHES_PER_OP,
            5,
            0.5);
    return List.of(
        new Case("spawn", "a task starts n tasks and joins them", Group.TASKS, SIZES)
            .worded(
                words("Start and join {n} tasks").ofKind("Starting {n} tasks").explainedBy(kernel)),
        shaped("chain", "each of n tasks starts the next and ends")
            .worded(words("A chain of {n} tasks")),
        shaped("remote", "a thread outside the scheduler starts n tasks and joins them")
            .worded(words("Start {n} tasks from outside")));
  }

  private static Wording words(String title) {
    return Wording.titled(title).counting("tasks").ofKind(title);
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.choice("shape", "fan", "chain", "remote").optional());
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public long liveTasks(Work work) {
    // In a chain too: nothing waits for a task to end once it has started the next.
    return work.size();
  }

  private static Case shaped(String shape, String description) {
    return new Case("spawn-" + shape, description, Group.TASKS, SIZES)
        .with(Map.of("shape", shape))
        .onAllCpusOnly();
  }
}
