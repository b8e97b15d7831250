import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;

/** A task starts n tasks, of which task i yields i, and joins them all. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    Sizes sizes = new Sizes(200, 100_000, List.of(10_000L, 1_000_000L));
    return List.of(new Case("spawn", "a task starts n tasks and joins them", Group.TASKS, sizes));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long liveTasks(Work work) {
    return work.size();
  }
}
