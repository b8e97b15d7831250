import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Wording;

/** n tasks sleep for an hour and are cancelled. Each marks its index as it is. */
public class Definition implements Family {
  private static final Metric EACH =
      Metric.lowerIsBetter("ns_per_cancel", "time to cancel a task", Metric.NANOSECONDS);

  @Override
  public List<Case> cases() {
    String description = "n sleeping tasks are cancelled, and all must end";
    return List.of(
        new Case("cancel", description, Group.TASKS, new Sizes(200, 10_000))
            .judgedBy(EACH)
            .onAllCpusOnly()
            .worded(Wording.titled("{n} sleeping tasks").ofKind("Cancelling tasks")));
  }

  @Override
  public List<Metric> metrics() {
    return List.of(EACH);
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
