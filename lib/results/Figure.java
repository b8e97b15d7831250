package lib.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the metric by which a case is judged: one of these three, or one of its family's own. */
public record Figure(@JsonValue String name) {
  /** Operations a second: more is better. */
  public static final Figure RATE = new Figure("rate");

  /** Resident bytes for each parked task: less is better. */
  public static final Figure BYTES_PER_TASK = new Figure("bytes_per_task");

  /** The 99th percentile of latency: less is better. */
  public static final Figure LATENCY = new Figure("lat_p99_ns");

  /** The live heap for each parked task, used where resident bytes are meaningless. */
  public static final Figure HEAP_BYTES_PER_TASK = new Figure("live heap of a task");

  /** The percentage of requests that failed, which is judged before any other figure. */
  public static final Figure FAILURES = new Figure("failed_pct");

  /** How grave a hazard's outcome is, from 0 for ok. */
  public static final Figure OUTCOME = new Figure("outcome of a hazard");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Figure {}

  /** Whether the harness measures it for any family. */
  public boolean isBuiltIn() {
    return List.of(RATE, BYTES_PER_TASK, LATENCY).contains(this);
  }

  /** Whether a case that has these metrics can be judged by it. */
  public boolean canJudgeWith(List<Metric> declared) {
    return isBuiltIn()
        || declared.stream().anyMatch(one -> one.name().equals(name) && one.better() != null);
  }

  /** Which way it is better, for a case that {@link #canJudgeWith} these metrics. */
  public Better betterWith(List<Metric> declared) {
    if (isBuiltIn()) {
      return equals(RATE) ? Better.HIGHER : Better.LOWER;
    }
    return declared.stream()
        .filter(one -> one.name().equals(name))
        .flatMap(one -> Stream.ofNullable(one.better()))
        .findFirst()
        .orElseThrow();
  }

  /** Its value in a run whose status is ok, or NaN if the run did not record it. */
  public double in(Run run) {
    Reading reading = Objects.requireNonNull(run.reading());
    if (equals(RATE)) {
      return number(reading.ops()) * 1e9 / number(run.wallNs());
    } else if (equals(BYTES_PER_TASK)) {
      return number(reading.bytesPerTask());
    } else if (equals(HEAP_BYTES_PER_TASK)) {
      return number(reading.heapBytesPerTask());
    } else if (equals(OUTCOME)) {
      return number(Hazard.outcomeOf(run).map(Hazard::gravityOf).orElse(null));
    } else if (equals(LATENCY)) {
      return run.latency() == null ? Double.NaN : number(run.latency().latP99Ns());
    }
    return number(run.metrics().get(name));
  }

  private static double number(@Nullable Number value) {
    return value == null ? Double.NaN : value.doubleValue();
  }
}
