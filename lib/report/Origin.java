package lib.report;

import java.util.Optional;
import lib.results.Meta;
import lib.results.ResultSet;

/**
 * A result set in a report.
 *
 * @param index its position among the report's sets
 * @param tag A, B and so on where several are side by side, else empty
 */
record Origin(int index, String tag, ResultSet set) {
  static Origin of(int index, int count, ResultSet set) {
    return new Origin(index, count == 1 ? "" : Character.toString('A' + index), set);
  }

  Optional<Meta> meta() {
    return Optional.ofNullable(set.meta());
  }

  Optional<Meta.Plan> plan() {
    return meta().map(Meta::plan);
  }

  Optional<Meta.CaseInfo> caseInfo(String workload) {
    return plan().stream()
        .flatMap(plan -> plan.cases().stream())
        .filter(info -> info.name().equals(workload))
        .findFirst();
  }

  Optional<Meta.ImplInfo> implInfo(String impl) {
    return plan().stream()
        .flatMap(plan -> plan.impls().stream())
        .filter(info -> info.name().equals(impl))
        .findFirst();
  }

  boolean isSmoke() {
    return plan().filter(plan -> plan.profile().equals("smoke")).isPresent();
  }

  boolean isPartial() {
    return meta().filter(meta -> !meta.complete()).isPresent();
  }

  /** A sentence about this set, which names the set if there are several. */
  String says(String sentence) {
    return tag.isEmpty() ? sentence : "[" + tag + "] " + sentence;
  }

  // By position alone: a record's own methods would go through every run.
  @Override
  public boolean equals(Object other) {
    return other instanceof Origin origin && origin.index == index;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
