import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Result;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Wording;

/** Two tasks meet n times. At meeting i each gives i, and each sums what it gets. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "2 tasks swap values at an Exchanger: half the hand-offs of a round trip";
    Sizes sizes = new Sizes(1_000, 100_000);
    Wording words =
        Wording.titled("Swaps at an Exchanger")
            .counting("swaps")
            .ofKind("Hand-offs with no buffer")
            .noting("A swap has half the hand-offs of a round trip.")
            .lackedBy(Wording.ANY, "only the JDK has an Exchanger");
    return List.of(
        new Case("exchanger", description, Group.SINGLE_RECEIVER, sizes)
            .onAllCpusOnly()
            .worded(words));
  }

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.lowerIsBetter("ns_per_handoff", "per hand-off", Metric.NANOSECONDS));
  }

  @Override
  public Map<String, Double> derived(Result result) {
    return Map.of("ns_per_handoff", result.passNanos() / result.ops());
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), 2 * Expected.triangle(work.size()));
  }
}
