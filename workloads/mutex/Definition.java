import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Probe;
import lib.family.Work;
import lib.results.Group;

/** Workers share n cycles of lock, increment, unlock. The checksum is the shared counter. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "8 workers contend for one lock around a counter";
    return List.of(new Case("mutex", description, Group.TASKS, new Sizes(10_001, 1_000_000)));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("workers", 8, 1, 100_000));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), work.size());
  }

  @Override
  public long liveTasks(Work work) {
    return work.count("workers");
  }

  @Override
  public List<Probe> probes() {
    return List.of(new Probe.Exclusion(Map.of()));
  }
}
