package lib.runner.launch;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import lib.results.Reading;
import org.jspecify.annotations.Nullable;

/** A program's result file, before any of it is believed. docs/protocol.md describes it. */
public record Reply(
    @Nullable String status,
    @Nullable String reason,
    @Nullable String family,
    @Nullable Long size,
    @Nullable Integer threads,
    @Nullable Map<String, String> params,
    @Nullable String affinity,
    @Nullable String javaHome,
    @Nullable List<String> jvmFlags,
    @Nullable List<String> libraries,
    long @Nullable [][] latency,
    @Nullable Trace trace,
    @JsonUnwrapped Reading reading,
    @JsonSetter(contentNulls = Nulls.SET) Map<String, Double> metrics,
    @JsonSetter(contentNulls = Nulls.SET) Map<String, Object> details) {

  public Reply {
    metrics = metrics == null ? Map.of() : metrics;
    details = details == null ? Map.of() : details;
  }

  /** What a program saw under {@code --verify}. */
  public record Trace(
      @Nullable List<long[]> received, @Nullable Long buffered, @Nullable Long overlaps) {}
}
