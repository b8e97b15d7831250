package lib.results;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What is measured: a case at a size, parameters and thread count, on one implementation. */
public record Cell(
    String workload, String impl, long size, int threads, Map<String, String> params) {

  /** The implementation that the others are compared with, wherever it runs. */
  public static final String USUAL_BASE = "virtual";

  public Cell {
    params = Collections.unmodifiableMap(params == null ? Map.of() : new TreeMap<>(params));
  }

  /** The parameters as {@code capacity=1 senders=4}. */
  public String paramsText() {
    return textOf(params);
  }

  public static String textOf(Map<String, String> params) {
    return params.entrySet().stream().map(Object::toString).collect(Collectors.joining(" "));
  }

  /** The same work on another implementation. */
  public Cell on(String rival) {
    return new Cell(workload, rival, size, threads, params);
  }

  /** A parameter for a reader, in quotes if spaces at its ends would go unseen. */
  public static String shown(String name, String value) {
    return name
        + "="
        + (value.isEmpty() || !value.strip().equals(value) ? '"' + value + '"' : value);
  }

  /** The name of a JMH benchmark's cell, which has no size. */
  public String benchmarkLabel() {
    return workload
        + params.entrySet().stream()
            .map(one -> " " + shown(one.getKey(), one.getValue()))
            .collect(Collectors.joining());
  }
}
