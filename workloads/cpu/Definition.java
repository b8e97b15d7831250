import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;
import lib.results.Wording;

/** Each of 0..n-1 goes through splitmix64 32 times, in 256 chunks, and the results are summed. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "pure computation, cut into 256 tasks";
    return List.of(
        new Case("cpu", description, Group.TASKS, new Sizes(10_001, 1_000_000))
            .worded(
                Wording.titled("Pure computation in 256 tasks")
                    .counting("items")
                    .ofKind("Pure computation")));
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.mixedSum(work.size(), 32));
  }

  @Override
  public long grown(Work work, int times) {
    return work.size() * times;
  }

  @Override
  public long liveTasks(Work work) {
    return 256;
  }
}
