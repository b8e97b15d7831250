import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;

/** Two tasks meet n times. At meeting i each gives i, and each sums what it gets. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "2 tasks swap values at an Exchanger: half the hand-offs of a round trip";
    Sizes sizes = new Sizes(1_000, 100_000);
    return List.of(
        new Case("exchanger", description, Group.SINGLE_RECEIVER, sizes)
            .handingOff(1)
            .onAllCpusOnly());
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), 2 * Expected.triangle(work.size()));
  }
}
