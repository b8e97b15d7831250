package lib.report.model;

import java.util.List;
import java.util.Optional;
import lib.results.Meta;
import lib.results.ResultSet;

/**
 * A result set in a report.
 *
 * @param index its position among the report's sets
 * @param tag A, B and so on where several are side by side, else empty
 */
public record ReportedSet(int index, String tag, ResultSet results) {
  public static ReportedSet of(int index, int count, ResultSet results) {
    return new ReportedSet(index, count == 1 ? "" : Character.toString('A' + index), results);
  }

  public Optional<Meta> meta() {
    return Optional.ofNullable(results.meta());
  }

  public Optional<Meta.Plan> plan() {
    return meta().map(Meta::plan);
  }

  public Optional<Meta.CaseInfo> caseInfo(String workload) {
    return plan().stream()
        .flatMap(plan -> plan.cases().stream())
        .filter(info -> info.name().equals(workload))
        .findFirst();
  }

  public Optional<Meta.ImplInfo> implInfo(String impl) {
    return plan().stream()
        .flatMap(plan -> plan.impls().stream())
        .filter(info -> info.name().equals(impl))
        .findFirst();
  }

  List<FamilyMeasure> familyMeasures(String workload) {
    return results.metricsOf(workload).stream().map(FamilyMeasure::new).toList();
  }

  public boolean isSmoke() {
    return plan().filter(plan -> plan.profile().equals("smoke")).isPresent();
  }

  public boolean isPartial() {
    return meta().filter(meta -> !meta.complete()).isPresent();
  }

  /** A sentence about this set, which names the set if there are several. */
  public String says(String sentence) {
    return tag.isEmpty() ? sentence : "[" + tag + "] " + sentence;
  }

  // By position alone: a record's own methods would go through every run.
  @Override
  public boolean equals(Object other) {
    return other instanceof ReportedSet set && set.index == index;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
