package lib.results;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.core.JsonProcessingException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A line of {@code raw.jsonl}: one process, and one sample if its status is ok.
 *
 * @param round counted from 1
 * @param wallNs the mean of the timed passes
 * @param passes how many passes were timed
 * @param warmupPasses how many came before them
 * @param metrics its family's own numbers
 * @param details what else its family recorded: texts, and lists of numbers
 */
public record Run(
    @Nullable Integer format,
    @Nullable String setId,
    @Nullable Integer round,
    @JsonUnwrapped InMatch inMatch,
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
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Double> metrics,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> details) {

  public Run {
    inMatch = inMatch == null ? InMatch.NONE : inMatch;
    metrics = withoutNulls(metrics);
    details = withoutNulls(details);
  }

  /** The implementation that this run's is a variant of. */
  public Optional<String> base() {
    return Optional.ofNullable(setup).map(Setup::variantOf);
  }

  public Optional<Benchmark> benchmark() {
    return Optional.ofNullable(setup).map(Setup::benchmark);
  }

  /** One of its details, if that is a text. */
  public Optional<String> text(String detail) {
    return details.get(detail) instanceof String text ? Optional.of(text) : Optional.empty();
  }

  /** Whether its first pass was smaller than its cell's size, and so gives no cold time. */
  public boolean warmedUpSmaller() {
    return inMatch.passSize() != null
        || (reading != null && reading.warmupSize() != null)
        || OldFields.implySmallerWarmup(this);
  }

  /** How many of its passes make up its cell's size: 1 unless they were shortened. */
  public double passesInSize() {
    Long passSize = inMatch.passSize();
    return passSize == null ? 1 : (double) cell.size() / passSize;
  }

  /** As it is stored, without the line break. */
  public String line() throws JsonProcessingException {
    return Format.JSON.writeValueAsString(this);
  }

  /** The same measurement, at this place in a result set. */
  public Run placed(int inRound, InMatch place) {
    return new Run(
        format,
        setId,
        inRound,
        place,
        cell,
        tier,
        status,
        reason,
        cpus,
        wallNs,
        passes,
        warmupPasses,
        expectedChecksum,
        reading,
        latency,
        conditions,
        setup,
        metrics,
        details);
  }

  Run withMetrics(Map<String, Double> all) {
    return new Run(
        format,
        setId,
        round,
        inMatch,
        cell,
        tier,
        status,
        reason,
        cpus,
        wallNs,
        passes,
        warmupPasses,
        expectedChecksum,
        reading,
        latency,
        conditions,
        setup,
        all,
        details);
  }

  private static <T> Map<String, T> withoutNulls(@Nullable Map<String, T> given) {
    if (given == null || given.isEmpty()) {
      return Map.of();
    }
    Map<String, T> sorted = new TreeMap<>(given);
    sorted.values().removeIf(Objects::isNull);
    return Collections.unmodifiableMap(sorted);
  }
}
