package lib.results;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Which way a metric is better. */
public enum Better {
  @JsonProperty("higher")
  HIGHER,
  @JsonProperty("lower")
  LOWER
}
