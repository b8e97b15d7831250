package lib.results;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The heading under which a case is reported. */
public enum Group {
  @JsonProperty("multi-receiver")
  MULTI_RECEIVER,
  @JsonProperty("single-receiver")
  SINGLE_RECEIVER,
  @JsonProperty("tasks")
  TASKS,
  @JsonProperty("fork-join")
  FORK_JOIN,
  @JsonProperty("waiting")
  WAITING,
  @JsonProperty("other")
  OTHER
}
