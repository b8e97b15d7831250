package lib.runner.catalog;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import lib.family.BenchmarkFamily;
import lib.family.Case;
import lib.family.Family;
import lib.family.Parameter;
import lib.results.Figure;
import lib.results.Metric;
import lib.runner.build.store.Fingerprint;

/** A case, with the family that it belongs to. */
public record FamilyCase(Case declared, String familyName, Family family, Fingerprint definition) {
  public FamilyCase {
    Set<String> names = new HashSet<>();
    for (Metric metric : family.metrics()) {
      if (new Figure(metric.name()).isBuiltIn() || !names.add(metric.name())) {
        throw new IllegalArgumentException("the metric name '" + metric.name() + "' is taken");
      }
    }
    if (!declared.figure().canJudgeWith(family.metrics())) {
      throw new IllegalArgumentException(
          "%s is judged by '%s', so metrics() must have that, with a direction"
              .formatted(declared.name(), declared.figure().name()));
    }
  }

  public String name() {
    return declared.name();
  }

  public boolean isShipped() {
    return Shipped.lists("workloads/" + familyName + "/" + Definitions.FILE);
  }

  /** Present if it is a JMH benchmark that this implementation's build has. */
  public Optional<BenchmarkFamily.Fork> forkIn(String impl, int cpus) {
    return family instanceof BenchmarkFamily benchmark
        ? benchmark.forkIn(impl, cpus)
        : Optional.empty();
  }

  /** Every parameter's value: the family's default, unless {@code changes} has another. */
  public Map<String, String> valuesWith(Map<String, String> changes) {
    Map<String, String> values = new TreeMap<>();
    family.parameters().forEach(known -> values.put(known.name(), known.defaultValue()));
    values.putAll(changes);
    return values;
  }

  /** The values to send to a program. Defaults are left out, unless they are always sent. */
  public Map<String, String> sent(Map<String, String> values) {
    Map<String, String> sent = new TreeMap<>(values);
    for (Parameter parameter : family.parameters()) {
      if (!parameter.alwaysSent()) {
        sent.remove(parameter.name(), parameter.defaultValue());
      }
    }
    return sent;
  }

  /** The defaults that {@link #sent} leaves out. */
  public Map<String, String> unsentDefaults() {
    Map<String, String> defaults = valuesWith(Map.of());
    defaults.keySet().removeAll(sent(defaults).keySet());
    return defaults;
  }
}
