package lib.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a hazard did to a well-behaved task.
 *
 * @param outcome one of {@link #OUTCOMES}
 * @param threadDump taken in a deadlock
 */
public record Hazard(@Nullable String outcome, @Nullable String threadDump) {
  /** From the mildest to the gravest. */
  public static final List<String> OUTCOMES = List.of("ok", "degraded", "deadlock");
}
