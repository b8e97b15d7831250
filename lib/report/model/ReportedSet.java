package lib.report.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import lib.results.Cell;
import lib.results.Code;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Shards;

/**
 * A result set in a report.
 *
 * @param index its position among the report's sets
 * @param tag A, B and so on where several are side by side, else empty
 * @param isPartial whether it was not finished, or has lost runs since
 */
public record ReportedSet(
    int index,
    String tag,
    ResultSet results,
    Map<String, Meta.CaseInfo> cases,
    Map<String, Meta.ImplInfo> impls,
    boolean isPartial,
    List<ShownCell> shown) {
  public static ReportedSet of(int index, int count, ResultSet results, List<ShownCell> shown) {
    Optional<Meta> meta = Optional.ofNullable(results.meta());
    Map<String, Meta.CaseInfo> cases = new HashMap<>();
    Map<String, Meta.ImplInfo> impls = new HashMap<>();
    meta.ifPresent(m -> m.plan().cases().forEach(info -> cases.putIfAbsent(info.name(), info)));
    meta.ifPresent(m -> m.plan().impls().forEach(info -> impls.putIfAbsent(info.name(), info)));
    for (ShownCell one : shown) {
      Optional.ofNullable(cases.get(one.stored().workload()))
          .ifPresent(info -> cases.putIfAbsent(one.cell().workload(), info));
    }
    return new ReportedSet(
        index,
        count == 1 ? "" : Character.toString('A' + index),
        results,
        cases,
        impls,
        !meta.map(Meta::complete).orElse(true) || results.runs().size() < results.promisedRuns(),
        shown);
  }

  public Optional<Meta> meta() {
    return Optional.ofNullable(results.meta());
  }

  public Optional<Meta.Plan> plan() {
    return meta().map(Meta::plan);
  }

  /** The code that measured this cell. */
  public Code codeOf(Cell cell) {
    return results.metaOf(cell).map(meta -> meta.plan().code()).orElse(Code.UNKNOWN);
  }

  public Optional<Meta.CaseInfo> caseInfo(String workload) {
    return Optional.ofNullable(cases.get(workload));
  }

  public Optional<Meta.ImplInfo> implInfo(String impl) {
    return Optional.ofNullable(impls.get(impl));
  }

  List<Metric> familyMetrics(String workload, List<Run> runs) {
    List<Metric> declared = caseInfo(workload).map(Meta.CaseInfo::metrics).orElse(List.of());
    return ResultSet.metricsOf(declared, runs);
  }

  /** A cell whose size was scaled with the thread count gets the key of the unscaled size. */
  CaseKey keyOf(Cell cell) {
    long size = Meta.Grown.sizeBefore(cell, plan().map(Meta.Plan::grown).orElse(List.of()));
    return new CaseKey(cell.workload(), size, cell.params());
  }

  /** How many cells of variants the whole plan has, or 0 if no shard is missing. */
  int variantsInAllShards() {
    if (results.shards().parts().isEmpty() || results.shards().missing().isEmpty()) {
      return 0;
    }
    Shards.Part first = results.shards().parts().getFirst();
    long here =
        first.meta().plan().cells().stream()
            .filter(cell -> implInfo(cell.impl()).map(Meta.ImplInfo::variant).isPresent())
            .count();
    return (int) here + first.shard().variantsElsewhere();
  }

  /** Whether its cases are JMH benchmarks. */
  public boolean isSuite() {
    return plan().map(Meta.Plan::suite).isPresent()
        || (!shown.isEmpty() && shown.getFirst().score().isPresent());
  }

  /** Whether it was read from JMH's own JSON. */
  public boolean isFromJmh() {
    return meta().isEmpty() && results.id().isEmpty() && isSuite();
  }

  public boolean isSmoke() {
    return plan().filter(plan -> plan.profile().equals("smoke")).isPresent();
  }

  /** A sentence about this set, which names the set if there are several. */
  public String says(String sentence) {
    return tag.isEmpty() ? sentence : "[" + tag + "] " + sentence;
  }

  // Compare by index only. The record's generated methods would compare every run.
  @Override
  public boolean equals(Object other) {
    return other instanceof ReportedSet set && set.index == index;
  }

  @Override
  public int hashCode() {
    return index;
  }
}
