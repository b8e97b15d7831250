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

/** Senders share 0..n-1 in contiguous ranges and send it down one channel; receivers sum it. */
public class Definition implements Family {
  private static final Sizes BUFFERED = new Sizes(10_001, 1_000_000);
  private static final Sizes ONE_SLOT = new Sizes(1_001, 50_000);

  @Override
  public List<Case> cases() {
    return List.of(
        channel("spsc", 1, 1, 1024, BUFFERED),
        channel("spsc-cap1", 1, 1, 1, ONE_SLOT),
        channel("mpsc", 4, 1, 1024, BUFFERED),
        channel("mpsc-cap1", 4, 1, 1, ONE_SLOT),
        channel("mpmc", 4, 4, 1024, BUFFERED),
        channel("mpmc-cap1", 4, 4, 1, ONE_SLOT));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.count("senders", 1, 1, 100_000),
        Parameter.count("receivers", 1, 1, 100_000),
        Parameter.capacity(1024));
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), Expected.triangle(work.size()));
  }

  @Override
  public long liveTasks(Work work) {
    return work.count("senders") + work.count("receivers");
  }

  @Override
  public double dataBytes(Work work) {
    // A boxed message and its slot or node.
    return work.capacity() * 48.0;
  }

  @Override
  public List<Probe> probes() {
    // 100 is no power of two, so it shows a ring that rounds its capacity up.
    return List.of(probe(1, 1, 1), probe(4, 1, 100), probe(4, 4, 1024), probe(4, 4, 0));
  }

  private static Case channel(String name, int senders, int receivers, int capacity, Sizes sizes) {
    String description =
        "%s to %s through one channel of capacity %d"
            .formatted(some(senders, "sender"), some(receivers, "receiver"), capacity);
    Group group = receivers == 1 ? Group.SINGLE_RECEIVER : Group.MULTI_RECEIVER;
    return new Case(name, description, group, sizes).with(params(senders, receivers, capacity));
  }

  private static Probe probe(int senders, int receivers, int capacity) {
    return new Probe.Delivery(params(senders, receivers, capacity), senders, capacity);
  }

  private static Map<String, String> params(int senders, int receivers, int capacity) {
    return Map.of("senders", "" + senders, "receivers", "" + receivers, "capacity", "" + capacity);
  }

  private static String some(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
