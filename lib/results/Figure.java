package lib.results;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The figure by which a case is judged. */
public enum Figure {
  /** Operations a second: more is better. */
  @JsonProperty("rate")
  RATE,
  /** Resident bytes for each parked task: less is better. */
  @JsonProperty("bytes_per_task")
  BYTES_PER_TASK,
  /** The 99th percentile of latency: less is better. */
  @JsonProperty("lat_p99_ns")
  LATENCY
}
