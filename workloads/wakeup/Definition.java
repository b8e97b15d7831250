import java.time.Duration;
import java.util.List;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Work;
import lib.results.Figure;
import lib.results.Group;
import lib.results.Wording;

/**
 * In each of n rounds, two tasks exchange messages as fast as they can. Then one wakes the other
 * and computes. The latency is how long the woken task waits, although a CPU is free.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "how long a woken task waits while its waker computes for 2 ms";
    return List.of(
        new Case("wakeup", description, Group.WAITING, new Sizes(5, 200))
            .judgedBy(Figure.LATENCY)
            .onAllCpusOnly()
            .worded(
                Wording.titled("Waking beside a task that computes for {busy}")
                    .ofKind("Waking beside a busy task")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.time("chatter", Duration.ofMillis(3), Duration.ZERO, Duration.ofSeconds(1)),
        Parameter.time("busy", Duration.ofMillis(2), Duration.ZERO, Duration.ofSeconds(1)));
  }

  @Override
  public Duration slice() {
    return Duration.ZERO;
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }
}
