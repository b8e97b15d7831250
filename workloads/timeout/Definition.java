import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Wording;

/**
 * Clients share n calls. Each has a server of its own, and waits for the reply with a deadline. The
 * server ignores one call in 9,973, which times out and adds nothing to the sum.
 */
public class Definition implements Family {
  private static final long IGNORED_EVERY = 9_973;

  @Override
  public List<Case> cases() {
    String description = "n calls between tasks, each with a deadline that seldom fires";
    return List.of(
        new Case("timeout", description, Group.WAITING, new Sizes(1_001, 100_000))
            .onAllCpusOnly()
            .worded(
                Wording.titled("Calls with a deadline")
                    .counting("calls")
                    .ofKind("Calls with a deadline")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("clients", 100, 1, 1_000_000));
  }

  @Override
  public Expected expected(Work work) {
    long ignored = Math.ceilDiv(work.size(), IGNORED_EVERY);
    // A reply is the index plus 1, so that a wrong outcome of call 0 shows too.
    long all = Expected.triangle(work.size()) + work.size();
    return new Expected(work.size(), all - IGNORED_EVERY * Expected.triangle(ignored) - ignored);
  }

  @Override
  public long liveTasks(Work work) {
    return 2 * work.count("clients");
  }
}
