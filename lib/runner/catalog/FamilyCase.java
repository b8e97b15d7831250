package lib.runner.catalog;

import java.util.Map;
import java.util.TreeMap;
import lib.family.Case;
import lib.family.Family;
import lib.family.Parameter;
import lib.runner.host.Fingerprint;

/** A case, with the family that it belongs to. */
public record FamilyCase(Case spec, String familyName, Family family, Fingerprint definition) {
  public String name() {
    return spec.name();
  }

  /** Every parameter's value: the family's default, unless {@code changes} has another. */
  public Map<String, String> valuesWith(Map<String, String> changes) {
    Map<String, String> values = new TreeMap<>();
    family.parameters().forEach(known -> values.put(known.name(), known.defaultValue()));
    values.putAll(changes);
    return values;
  }

  /** Those of the values that a program is told. */
  public Map<String, String> sent(Map<String, String> values) {
    Map<String, String> sent = new TreeMap<>(values);
    for (Parameter parameter : family.parameters()) {
      if (!parameter.alwaysSent()) {
        sent.remove(parameter.name(), parameter.defaultValue());
      }
    }
    return sent;
  }
}
