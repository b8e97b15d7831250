package lib.runner.verify;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lib.family.Probe;
import lib.runner.launch.Reply;
import org.jspecify.annotations.Nullable;

/** Judges a trace. The programs only report what they saw. */
public final class Conformance {
  private Conformance() {}

  /** A property, and how the trace breaks it if it does. */
  public record Check(String property, Optional<String> fault) {}

  public static List<Check> judge(Probe probe, int size, Reply.Trace trace) {
    return switch (probe) {
      case Probe.Delivery delivery -> {
        List<long[]> received = trace.received() == null ? List.of() : trace.received();
        yield List.of(
            new Check("exactly once", exactlyOnce(received, size)),
            new Check("order", order(received, size, delivery.senders())),
            new Check("capacity", count("buffered", trace.buffered(), delivery.buffer())));
      }
      case Probe.Exclusion _ ->
          List.of(new Check("exclusion", count("overlaps", trace.overlaps(), 0)));
    };
  }

  private static Optional<String> exactlyOnce(List<long[]> received, int size) {
    int[] deliveries = new int[size];
    for (long message : received.stream().flatMapToLong(Arrays::stream).toArray()) {
      if (message < 0 || message >= size) {
        return Optional.of("message " + message + " was never sent");
      }
      deliveries[(int) message]++;
    }
    List<String> faults = new ArrayList<>();
    long lost = Arrays.stream(deliveries).filter(times -> times == 0).count();
    long repeated = Arrays.stream(deliveries).filter(times -> times > 1).count();
    if (lost > 0) {
      faults.add(lost + " lost");
    }
    if (repeated > 0) {
      faults.add(repeated + " duplicated");
    }
    return faults.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", faults));
  }

  /** Receivers race each other, so order can only be required within each one. */
  private static Optional<String> order(List<long[]> received, int size, int senders) {
    for (long[] messages : received) {
      long[] latest = new long[senders];
      for (long message : Arrays.stream(messages).filter(m -> m >= 0 && m < size).toArray()) {
        int sender = senderOf(message, size, senders);
        if (message < latest[sender]) {
          return Optional.of(message + " came after " + latest[sender] + " from the same sender");
        }
        latest[sender] = message;
      }
    }
    return Optional.empty();
  }

  private static int senderOf(long message, int size, int senders) {
    int shorter = size / senders;
    int longerOnes = size % senders;
    long inLonger = longerOnes * (shorter + 1L);
    return (int)
        (message < inLonger
            ? message / (shorter + 1)
            : longerOnes + (message - inLonger) / shorter);
  }

  private static Optional<String> count(String name, @Nullable Long seen, long right) {
    return seen != null && seen == right
        ? Optional.empty()
        : Optional.of((seen == null ? "no count of" : seen) + " " + name + ", expected " + right);
  }
}
