import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;

/** Two tasks bounce a token n times, each adding 1. Every 17th round trip is timed. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "round trips between 2 tasks over 2 channels of capacity 1";
    return List.of(
        new Case("pingpong", description, Group.SINGLE_RECEIVER, new Sizes(1_000, 20_000)));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), 2 * work.size());
  }
}
