import java.util.List;
import java.util.Map;
import lib.family.Case;
import lib.family.Case.Sizes;
import lib.family.Expected;
import lib.family.Family;
import lib.family.Parameter;
import lib.family.Result;
import lib.family.Work;
import lib.results.Group;
import lib.results.Metric;

/**
 * Two tasks bounce a token n times, each adding 1. Every 17th round trip is timed.
 *
 * <p>The token starts at 0, and its last value is the checksum. The timed round trips are 0, 17, 34
 * and so on. C++ uses two semaphores at capacity 0.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    return List.of(
        roundTrips("pingpong", "over 2 channels of capacity 1"),
        roundTrips("handshake", "with no buffer").with(Map.of("capacity", "0")).onAllCpusOnly());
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
