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
import lib.results.Wording;

/** Two senders share 0..n-1, with a channel each; one receiver takes from whichever is ready. */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    return List.of(
        select("select", 1024, new Sizes(10_001, 1_000_000)),
        select("select-cap1", 1, new Sizes(1_001, 100_000)));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.capacity(1024));
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public double dataBytes(Work work) {
    // A boxed message and its slot or node, in each channel.
    return work.capacity() * 2 * 48.0;
  }

  @Override
  public List<Probe> probes() {
    return List.of(probe(1), probe(100));
  }

  private static Case select(String name, int capacity, Sizes sizes) {
    String description = "1 receiver selects over 2 senders' channels of capacity " + capacity;
    String why = "the JDK has no select";
    Wording words =
        Wording.titled("Select over 2 channels, capacity {capacity}")
            .counting("messages")
            .ofKind(capacity == 1 ? "Every message blocks" : "Messages through a buffer")
            .lackedBy("platform", why)
            .lackedBy("virtual", why)
            .standingIn("jox", "virtual", "with Jox's channels, as " + why);
    return new Case(name, description, Group.SINGLE_RECEIVER, sizes)
        .worded(words)
        .with(Map.of("capacity", "" + capacity));
  }

  private static Probe probe(int capacity) {
    return new Probe.Delivery(Map.of("capacity", "" + capacity), 2, 2L * capacity);
  }
}
