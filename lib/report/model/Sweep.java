package lib.report.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import lib.stats.Load;

/** Cases that differ in the value of one parameter alone, in rising order of that value. */
public record Sweep(String param, List<CaseResults> cases) {

  static List<Sweep> among(List<CaseResults> cases) {
    record Rest(String param, CaseKey others) {}
    Map<Rest, List<CaseResults>> alike = new LinkedHashMap<>();
    for (CaseResults ofCase : cases) {
      CaseKey key = ofCase.key();
      for (String param : key.params().keySet()) {
        Map<String, String> others = new TreeMap<>(key.params());
        others.remove(param);
        var rest = new Rest(param, new CaseKey(key.workload(), key.size(), others));
        alike.computeIfAbsent(rest, unseen -> new ArrayList<>()).add(ofCase);
      }
    }
    // The model's cases are already sorted by their parameters.
    return alike.entrySet().stream()
        .filter(entry -> entry.getValue().size() > 1)
        .map(entry -> new Sweep(entry.getKey().param(), entry.getValue()))
        .toList();
  }

  /** Such as {@code capacity=64}. */
  public String tick(CaseResults ofCase) {
    return param + "=" + ofCase.key().params().get(param);
  }

  /** Whether it is along a service's rate, which the sizing shows. */
  public boolean isOfLoad() {
    return param.equals(Load.RATE) && cases.getFirst().key().params().containsKey(Load.TARGET);
  }

  /** With the name that its cases share. */
  public String question() {
    CaseResults first = cases.getFirst();
    String name = (first.name() + " ").replace(" " + tick(first) + " ", " ").strip();
    return "How does " + name + " depend on " + param + "?";
  }
}
