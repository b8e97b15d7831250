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

/**
 * Lanes share 0..n-1. Each has a sender, stages that add 1, and a receiver, joined by channels.
 *
 * <p>Every task knows how many messages its lane carries, so nothing needs closing. The receivers
 * count and sum. A stage passes a message m on as mix(m, work), with its top bit cleared, plus 1.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    return List.of(
        pipeline(
                "pairs",
                "1,000 independent pairs of a sender and a receiver",
                new Sizes(2_001, 500_000),
                1000,
                0)
            .worded(
                Wording.titled("{lanes} independent pairs")
                    .counting("messages")
                    .ofKind("Many channels at once")),
        pipeline(
                "chain",
                "messages pass through a pipeline of 1,000 stages",
                // Its channels and stages hold 17,016 messages, so fewer might never fill it.
                new Sizes(20, 20_000),
                1,
                1000)
            .worded(
                Wording.titled("A pipeline of {stages} stages")
                    .counting("messages")
                    .ofKind("Many channels at once")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(
        Parameter.count("lanes", 1, 1, 100_000),
        Parameter.count("stages", 0, 0, 100_000),
        Parameter.capacity(16),
        Parameter.work());
  }

  @Override
  public Expected expected(Work work) {
    long stages = work.count("stages");
    long steps = work.count("work");
    if (steps == 0) {
      return new Expected(work.size(), Expected.triangle(work.size()) + work.size() * stages);
    }
    long sum = 0;
    for (long index = 0; index < work.size(); index++) {
      long message = index;
      for (long stage = 0; stage < stages; stage++) {
        message = (Expected.splitMix(message, steps) & Long.MAX_VALUE) + 1;
      }
      sum += message;
    }
    return new Expected(work.size(), sum);
  }

  @Override
  public long workPerOperation(Work work) {
    return work.count("stages");
  }

  @Override
  public long grown(Work work, int times) {
    // The passes of one long lane are long enough already.
    return work.size() * Math.min(times, work.count("lanes"));
  }

  @Override
  public long liveTasks(Work work) {
    return work.count("lanes") * (work.count("stages") + 2);
  }

  @Override
  public double dataBytes(Work work) {
    double channels = work.count("lanes") * (work.count("stages") + 1.0);
    double slots = work.param("capacity").equals("unbounded") ? 0 : channels * work.capacity();
    // Each channel itself, its slots, and the boxed messages with their nodes.
    double inFlight = Math.min((double) work.size(), channels * work.capacity());
    return channels * 500 + slots * 8 + inFlight * 48;
  }

  private static Case pipeline(
      String name, String description, Sizes sizes, int lanes, int stages) {
    return new Case(name, description, Group.SINGLE_RECEIVER, sizes)
        .with(Map.of("lanes", "" + lanes, "stages", "" + stages))
        .onAllCpusOnly();
  }
}
