import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Wording;

/** Tasks share 0..n-1. For each index a task yields to the scheduler, then adds the index. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "100 tasks do nothing but yield to each other";
    Sizes sizes = new Sizes(1_001, 500_000);
    return List.of(
        new Case("yield", description, Group.TASKS, sizes)
            .onAllCpusOnly()
            .worded(
                Wording.titled("{tasks} tasks that only yield")
                    .counting("yields")
                    .ofKind("Yielding")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("tasks", 100, 1, 1_000_000));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long grown(Work work, int times) {
    return work.size() * Math.min(times, Math.ceilDiv(work.count("tasks"), 2));
  }

  @Override
  public long liveTasks(Work work) {
    return work.count("tasks");
  }
}
