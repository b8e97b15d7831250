package lib.results;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code raw.jsonl}: one process, and one sample if its status is ok.
 *
 * @param round counted from 1
 * @param wallNs the mean of the timed passes
 * @param passes how many passes were timed
 * @param warmupPasses how many came before them
 */
public record Run(
    @Nullable Integer format,
    @Nullable String setId,
    @Nullable Integer round,
    @JsonUnwrapped Cell cell,
    @Nullable Tier tier,
    Status status,
    @Nullable String reason,
    @Nullable List<Integer> cpus,
    @Nullable Double wallNs,
    @Nullable Integer passes,
    @Nullable Integer warmupPasses,
    @Nullable BigInteger expectedChecksum,
    @JsonUnwrapped @Nullable Reading reading,
    @JsonUnwrapped @Nullable Latency latency,
    @JsonUnwrapped @Nullable Conditions conditions,
    @JsonUnwrapped @Nullable Setup setup,
    @JsonUnwrapped @Nullable Served served,
    @JsonUnwrapped @Nullable Hazard hazard) {
  /** The implementation that this run's is a variant of. */
  public Optional<String> base() {
    return Optional.ofNullable(setup).map(Setup::variantOf);
  }
}
