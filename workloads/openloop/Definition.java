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
import lib.results.Metric;
import lib.results.Wording;

/**
 * An OS thread sends 0..n-1 to a task on a fixed schedule. Latency counts from when each is due.
 *
 * <p>The channel holds 1,024. Message i is due floor(i * 10^9 / rate) ns after the generator
 * starts. The generator waits with the system's sleep, never by spinning or with the runtime's
 * timers. Its send blocks when the channel is full, and when it is behind it sends without
 * sleeping. It gives up when it is 1 s past the time at which message n would be due, and then
 * counts and sums the unsent messages itself, whose latency ends there.
 *
 * <p>Its lag runs from when a message was due until the send began, and is part of the latency. A
 * message is late if that is over 1 ms. Warm-up passes have at most 1,000 messages, and there is
 * one timed pass.
 */
public class Definition implements Family {
  @Override
  public List<Case> cases() {
    String description = "messages on a fixed schedule, timed from when they were due";
    Sizes sizes = new Sizes(500, 20_000);
    return List.of(
        new Case("openloop", description, Group.WAITING, sizes)
            .judgedBy(Figure.LATENCY)
            .onAllCpusOnly()
            .worded(Wording.titled("{rate} messages a second").ofKind("Messages on a schedule")));
  }

  @Override
  public List<Parameter> parameters() {
    return List.of(Parameter.count("rate", 10_000, 1, 1_000_000_000));
  }

  @Override
  public List<Metric> metrics() {
    return List.of(
        Metric.lowerIsBetter("lag_p99_ns", "generator lag p99", Metric.NANOSECONDS),
        Metric.lowerIsBetter("late", "late", Metric.COUNT),
        Metric.lowerIsBetter("unsent", "unsent", Metric.COUNT)
            .cautionAbove(0, "the generator gave up on messages, so latencies are lower bounds"));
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
