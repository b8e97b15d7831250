import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Probe;
import lib.family.Work;
import lib.results.Cause;
import lib.results.Group;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * Senders share 0..n-1 in contiguous ranges and send it down one channel; receivers sum it.
 *
 * <p>The word for index i is mix(i, work) with its top bit cleared. The sender writes it into every
 * word of the payload: 1 for "long", 4 for "object" and 128 for "1k", the last two fresh on the
 * heap. The receiver adds up the payload's words, and adds mix(that sum, work) to the checksum.
 *
 * <p>On the JDK, the queue "array" is an ArrayBlockingQueue, but a SynchronousQueue at capacity 0
 * and a LinkedBlockingQueue when unbounded. "linked" is a LinkedBlockingQueue, and "transfer" a
 * LinkedTransferQueue, which has only the capacities 0 and unbounded.
 */
public class Definition implements Family {
  private static final Sizes BUFFERED = new Sizes(10_001, 1_000_000);
  private static final Sizes ONE_SLOT = new Sizes(1_001, 20_000);

  private static final List<String> ON_ONE_CPU = List.of("go", "kotlin", "tokio");

  private static final Wording CHANNEL =
      Wording.titled("{senders} senders → {receivers} receivers, capacity {capacity}")
          .counting("messages");

  private static final Wording BLOCKING =
      CHANNEL
          .ofKind("Every message blocks")
          .explainedBy(
              new Cause(
                  ON_ONE_CPU,
                  List.of("virtual"),
                  "{ahead} runs a woken task on the same CPU, and the JDK hands it to another.",
                  Metrics.CORES_USED,
                  1.25,
                  1.5),
              new Cause(
                  List.of("virtual", "go", "kotlin", "tokio"),
                  List.of("platform"),
                  "An OS thread that blocks is switched out and in by the kernel.",
                  Metrics.SWITCHES_PER_OP,
                  5,
                  0.5));

  private static final Wording THROUGH_A_BUFFER =
      CHANNEL
          .ofKind("Messages through a buffer")
          .explainedBy(
              new Cause(
                  ON_ONE_CPU,
                  List.of("virtual"),
                  "{ahead} mostly keeps both ends on one CPU. The JDK runs them on two, which fight"
                      + " over the queue's lock.",
                  Metrics.CORES_USED,
                  1.25,
                  1.5),
              new Cause(
                  List.of("virtual-tuned", "virtual+scheduler"),
                  List.of("virtual"),
                  "The tuned rates through a buffer are mostly one core filling it and then"
                      + " draining it.",
                  Metrics.CORES_USED,
                  1.25,
                  1.5));

  @Override
  public List<Case> cases() {
    return List.of(
        channel("spsc", 1, 1, 1024, BUFFERED),
        channel("spsc-cap1", 1, 1, 1, ONE_SLOT),
        channel("mpsc", 4, 1, 1024, BUFFERED),
        channel("mpsc-cap1", 4, 1, 1, ONE_SLOT),
        channel("mpmc", 4, 4, 1024, BUFFERED),
        channel("mpmc-cap1", 4, 4, 1, ONE_SLOT),
        unbounded(),
        withWork());
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.count("senders", 1, 1, 100_000),
        Parameter.count("receivers", 1, 1, 100_000),
        Parameter.capacity(1024),
        Parameter.choice("payload", "long", "object", "1k").optional(),
        Parameter.work(),
        Parameter.choice("queue", "array", "linked", "transfer").optional(),
        Parameter.choice("wait", "park", "spin").optional());
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    long words = wordsPerMessage(work);
    long steps = work.count("work");
    if (steps == 0) {
      return new Expected(work.size(), words * Expected.triangle(work.size()));
    }
    long sum =
        LongStream.range(0, work.size())
            .parallel()
            .map(index -> Expected.splitMix(index, steps) & Long.MAX_VALUE)
            .map(sent -> Expected.splitMix(words * sent, steps))
            .sum();
    return new Expected(work.size(), sum);
  }

  @Override
  public long liveTasks(Work work) {
    return work.count("senders") + work.count("receivers");
  }

  @Override
  public double dataBytes(Work work) {
    // A boxed message and its slot or node.
    double slots = work.capacity() * 48.0;
    long inFlight = Math.min(work.size(), work.capacity());
    return slots + inFlight * (wordsPerMessage(work) - 1) * 8.0;
  }

  @Override
  public List<Probe> probes() {
    // 100 is no power of two, so it shows a ring that rounds its capacity up.
    return List.of(
        probe(1, 1, 1), probe(4, 1, 100), probe(4, 1, 1024), probe(4, 4, 1024), probe(4, 4, 0));
  }

  private static long wordsPerMessage(Work work) {
    return switch (work.param("payload")) {
      case "object" -> 4;
      case "1k" -> 128;
      default -> 1;
    };
  }

  private static Case unbounded() {
    String description = "4 senders to 4 receivers through one channel with no back-pressure";
    return new Case("mpmc-unbounded", description, Group.MULTI_RECEIVER, BUFFERED)
        .with(Map.of("senders", "4", "receivers", "4", "capacity", "unbounded"))
        .onAllCpusOnly()
        .worded(CHANNEL.ofKind("Messages with no back-pressure"));
  }

  /** 300 steps take about a microsecond, so one CPU alone cannot win. */
  private static Case withWork() {
    String description = "4 senders to 4 receivers, with about 1 µs of work a message on each side";
    return new Case("mpmc-work", description, Group.MULTI_RECEIVER, new Sizes(1_001, 20_000))
        .with(Map.of("senders", "4", "receivers", "4", "capacity", "1024", "work", "300"))
        .worded(
            Wording.titled("{senders} → {receivers}, with {work} steps of work a side")
                .counting("messages")
                .ofKind("About a microsecond of work on each message"));
  }

  private static Case channel(String name, int senders, int receivers, int capacity, Sizes sizes) {
    String description =
        "%s to %s through one channel of capacity %d"
            .formatted(some(senders, "sender"), some(receivers, "receiver"), capacity);
    Group group = receivers == 1 ? Group.SINGLE_RECEIVER : Group.MULTI_RECEIVER;
    return new Case(name, description, group, sizes)
        .with(params(senders, receivers, capacity))
        .worded(capacity == 1 ? BLOCKING : THROUGH_A_BUFFER);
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
