import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Result;
import lib.family.Work;
import lib.results.Cause;
import lib.results.Group;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Wording;

/**
 * Two tasks bounce a token n times, each adding 1. Every 17th round trip is timed.
 *
 * <p>The token starts at 0, and its last value is the checksum. The timed round trips are 0, 17, 34
 * and so on. C++ uses two semaphores at capacity 0.
 */
public class Definition implements Family {
  private static final Wording ROUND_TRIPS =
      Wording.titled("Ping-pong, capacity {capacity}").counting("round trips");

  private static final Wording BLOCKING =
      ROUND_TRIPS
          .ofKind("Every message blocks")
          .showing(Metrics.P50, "median latency")
          .showing(Metrics.P99, "p99 latency")
          .explainedBy(
              new Cause(
                  List.of("go", "kotlin", "tokio"),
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

  @Override
  public List<Case> cases() {
    return List.of(
        roundTrips("pingpong", "over 2 channels of capacity 1").worded(BLOCKING),
        roundTrips("handshake", "with no buffer")
            .with(Map.of("capacity", "0"))
            .onAllCpusOnly()
            .worded(ROUND_TRIPS.ofKind("Hand-offs with no buffer")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.capacity(1).optional());
  }

  @Override
  public List<Metric> metrics() {
    return List.of(Metric.lowerIsBetter("ns_per_handoff", "per hand-off", Metric.NANOSECONDS));
  }

  @Override
  public Map<String, Double> derived(Result result) {
    return Map.of("ns_per_handoff", result.passNanos() / result.ops() / 2);
  }

  @Override
  public long leastHeapMib() {
    return SMALL_HEAP_MIB;
  }

  @Override
  public Expected expected(Work work) {
    return new Expected(work.size(), 2 * work.size());
  }

  @Override
  public double dataBytes(Work work) {
    return work.capacity() * 2 * 8.0;
  }

  private static Case roundTrips(String name, String how) {
    String description = "round trips between 2 tasks " + how;
    return new Case(name, description, Group.SINGLE_RECEIVER, new Sizes(1_000, 20_000));
  }
}
