import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Group;
import lib.results.Wording;

/** A task binds the value n and starts n children, each of which reads it and adds it up. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String passing = "n children inherit a value from their parent's context, and read it once";
    String reading = "n children each read an inherited value 50,000 times";
    return List.of(
        new Case("context-pass", passing, Group.TASKS, new Sizes(200, 10_000))
            .onAllCpusOnly()
            .worded(
                Wording.titled("Pass a context to {n} children")
                    .counting("children")
                    .ofKind("Passing a context on")),
        new Case("context-read", reading, Group.TASKS, new Sizes(4, 100))
            .with(Map.of("reads", "50000"))
            .onAllCpusOnly()
            .worded(
                Wording.titled("Read an inherited context")
                    .counting("reads")
                    .ofKind("Reading a context")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("reads", 1, 1, 1_000_000_000));
  }

  @Override
  public Expected expected(Work work) {
    long reads = work.size() * work.count("reads");
    return new Expected(reads, reads * work.size());
  }

  @Override
  public long liveTasks(Work work) {
    return work.size();
  }
}
