package lib.results;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes one result set of the shards of one plan. */
final class ShardJoin {
  private final Meta.Shard first;
  private final SortedMap<Integer, ResultSet> used = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> missing = new ArrayList<>();

  private ShardJoin(List<ResultSet> shards) {
    first = shardOf(shards.getFirst());
    shards.forEach(shard -> requireSamePlan(shards.getFirst(), shard));
    shards.stream()
        .collect(groupingBy(shard -> shardOf(shard).index(), TreeMap::new, toList()))
        .forEach(this::choose);
  }

  static boolean isShard(ResultSet set) {
    return set.meta() != null && set.meta().plan().shard() != null;
  }

  static ResultSet of(String name, List<ResultSet> shards) {
    return new ShardJoin(shards).joined(name);
  }

  private static Meta metaOf(ResultSet shard) {
    return Objects.requireNonNull(shard.meta());
  }

  private static Meta.Shard shardOf(ResultSet shard) {
    return Objects.requireNonNull(metaOf(shard).plan().shard());
  }

  private static void requireSamePlan(ResultSet one, ResultSet other) {
    Map<String, String> ours = planOf(shardOf(one));
    Map<String, String> theirs = planOf(shardOf(other));
    String differences =
        Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
            .distinct()
            .filter(key -> !Objects.equals(ours.get(key), theirs.get(key)))
            .map(
                key ->
                    "%s (%s, and %s)"
                        .formatted(
                            key, ours.getOrDefault(key, "none"), theirs.getOrDefault(key, "none")))
            .collect(joining("; "));
    if (!differences.isEmpty()) {
      throw new BadInput(
          "%s and %s are shards of different plans, which differ in %s"
              .formatted(one.name(), other.name(), differences));
    }
  }

  private static Map<String, String> planOf(Meta.Shard shard) {
    Map<String, String> plan = new TreeMap<>(shard.whole());
    plan.put("the number of shards", Integer.toString(shard.count()));
    return plan;
  }

  private static boolean isFinished(ResultSet shard) {
    return metaOf(shard).complete() && shard.runs().size() >= shard.promisedRuns();
  }

  /** Picks one copy of a doubled shard without looking at figures, so as not to bias them. */
  private void choose(int index, List<ResultSet> copies) {
    ResultSet chosen =
        Collections.min(
            copies,
            Comparator.comparing((ResultSet copy) -> !isFinished(copy))
                .thenComparing(copy -> metaOf(copy).started()));
    used.put(index, chosen);
    String label = shardOf(chosen).label();
    if (copies.size() > 1) {
      warnings.add(
          "Doubled: %s is in %s. Only %s is used."
              .formatted(
                  label,
                  copies.stream().map(ResultSet::name).collect(joining(" and ")),
                  chosen.name()));
    }
    if (!isFinished(chosen)) {
      missing.add(label + " is unfinished (" + chosen.name() + ")");
    }
    chosen.warnings().forEach(warning -> warnings.add(chosen.name() + ": " + warning));
  }

  private ResultSet joined(String name) {
    List<String> absent =
        IntStream.rangeClosed(1, first.count())
            .filter(index -> !used.containsKey(index))
            .mapToObj(Integer::toString)
            .toList();
    if (!absent.isEmpty()) {
      String form =
          absent.size() == 1 ? "shard %s of %d is missing" : "shards %s of %d are missing";
      missing.addFirst(form.formatted(String.join(", ", absent), first.count()));
    }
    missing.forEach(reason -> warnings.add("Not the whole plan: " + reason + "."));
    if (used.values().stream().map(shard -> shardOf(shard).sources()).distinct().count() > 1) {
      warnings.add("The shards were measured from different versions of the code.");
      missing.add("the shards were measured from different versions of the code");
    }
    List<Meta> metas = used.values().stream().map(ShardJoin::metaOf).toList();
    List<Run> runs = used.values().stream().flatMap(shard -> shard.runs().stream()).toList();
    Meta meta = merged(metas);
    return new ResultSet(name, meta.setId(), meta, runs, warnings, located());
  }

  private Shards located() {
    List<String> hosts =
        used.values().stream().map(shard -> metaOf(shard).hostDescription()).distinct().toList();
    List<Shards.Part> parts = new ArrayList<>();
    Map<Cell, Shards.Part> byCell = new HashMap<>();
    for (ResultSet shard : used.values()) {
      Meta meta = metaOf(shard);
      var part = new Shards.Part(shardOf(shard), meta, hosts.indexOf(meta.hostDescription()) + 1);
      parts.add(part);
      meta.plan().cells().forEach(cell -> byCell.put(cell, part));
      // The probes of a search are in no plan.
      shard.runs().forEach(run -> byCell.put(run.cell(), part));
    }
    return new Shards(parts, byCell, missing);
  }

  private Meta merged(List<Meta> metas) {
    Meta one = metas.getFirst();
    return new Meta(
        one.format(),
        metas.stream().map(Meta::setId).collect(joining(" ")),
        Collections.min(metas.stream().map(Meta::started).toList()),
        metas.stream().allMatch(Meta::complete),
        used.values().stream().mapToInt(ResultSet::promisedRuns).sum(),
        mergedPlan(metas.stream().map(Meta::plan).toList()),
        one.machine(),
        mergedVersions(metas),
        all(metas, Meta::warnings),
        all(metas, Meta::notes),
        List.of());
  }

  private static Meta.Plan mergedPlan(List<Meta.Plan> plans) {
    Meta.Plan one = plans.getFirst();
    return new Meta.Plan(
        one.profile(),
        one.seed(),
        one.reps(),
        one.warmup(),
        one.cpus(),
        // The order of the definitions is lost, and that of the shards means nothing.
        all(plans, Meta.Plan::cases).stream()
            .sorted(Comparator.comparing(Meta.CaseInfo::family).thenComparing(Meta.CaseInfo::name))
            .toList(),
        all(plans, Meta.Plan::impls),
        all(plans, Meta.Plan::cells),
        one.thresholdPct(),
        one.stepNs(),
        one.mostReps(),
        one.sliceUs(),
        all(plans, Meta.Plan::grown),
        one.failOnUnclear(),
        one.offered(),
        null,
        one.suite() == null
            ? null
            : new Suite(
                one.suite().score(),
                all(plans, Meta.Plan::unmatched),
                all(plans, Meta.Plan::reached),
                0),
        one.code());
  }

  private Map<String, String> mergedVersions(List<Meta> metas) {
    Map<String, Set<String>> found = new TreeMap<>();
    for (Meta meta : metas) {
      meta.versions()
          .forEach(
              (tool, version) -> found.computeIfAbsent(tool, _ -> new TreeSet<>()).add(version));
    }
    Map<String, String> versions = new TreeMap<>();
    found.forEach(
        (tool, its) -> {
          versions.put(tool, String.join(" and ", its));
          if (its.size() > 1) {
            warnings.add("The shards differ in " + tool + ": " + versions.get(tool) + ".");
          }
        });
    return versions;
  }

  private static <T, U> List<U> all(List<T> owners, Function<T, List<U>> part) {
    return owners.stream().flatMap(owner -> part.apply(owner).stream()).distinct().toList();
  }
}
