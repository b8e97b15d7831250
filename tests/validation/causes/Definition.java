import java.util.List;
import lib.family.Case;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Work;
import lib.results.Group;

/** Work in which a cause of slowness can be planted. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    return List.of(new Case("causes", "tasks compute", Group.OTHER, new Case.Sizes(10, 400)));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }
}
