package lib.runner.plan;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.family.OpenLoop;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.runner.build.store.Fingerprint;
import lib.runner.build.store.Home;
import lib.runner.catalog.Change;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Program;
import lib.runner.catalog.Sources;
import lib.stats.Load;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Deals a plan into shares of about the same duration. Hosts never talk to each other, so the deal
 * depends on the flags and the scripts alone: not on a host's memory, toolchains or seed.
 *
 * @param index counted from 1
 */
public record Sharding(int index, int count) {

  private static final int HASH_LENGTH = 8;

  /** A shard's trials, and what its {@code meta.json} says of it. */
  record Share(Set<Trial> trials, Meta.Shard description) {}

  /** {@code all} also has the benchmarks that one build lacks, which go to the first shard. */
  Share shareOf(Plan whole, List<Trial> all, Home home) {
    SortedMap<String, Long> millis = new TreeMap<>();
    for (Trial trial : whole.trials()) {
      long size = Meta.Grown.sizeBefore(trial.cell(), whole.grown());
      millis.merge(unitOf(trial, whole), trial.durationAt(size, 1).toMillis(), Long::sum);
    }
    if (millis.size() < count) {
      throw new BadInput(
          "--shard %d/%d: rivals stay together, so this plan makes at most %d"
                  .formatted(index, count, millis.size())
              + (millis.size() == 1 ? " shard" : " shards"));
    }
    Set<String> own = deal(millis);
    Predicate<Trial> isOwn =
        trial ->
            millis.containsKey(unitOf(trial, whole))
                ? own.contains(unitOf(trial, whole))
                : index == 1;
    int elsewhere = whole.variants().stream().filter(isOwn.negate()).mapToInt(Trial::scores).sum();
    return new Share(
        all.stream().filter(isOwn).collect(toSet()),
        new Meta.Shard(index, count, identityOf(whole), sourcesOf(whole, home), elsewhere));
  }

  /** The longest unit that is left goes to the shard that has the least so far. */
  private Set<String> deal(SortedMap<String, Long> millis) {
    List<Long> loads = new ArrayList<>(Collections.nCopies(count, 0L));
    Set<String> own = new HashSet<>();
    for (var unit :
        millis.entrySet().stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .toList()) {
      int lightest = loads.indexOf(Collections.min(loads));
      loads.set(lightest, loads.get(lightest) + unit.getValue());
      if (lightest == index - 1) {
        own.add(unit.getKey());
      }
    }
    return own;
  }

  /** What must stay on one host: a case's rivals, and for a service, all rates of its curves. */
  private static String unitOf(Trial trial, Plan plan) {
    Map<String, String> params = new TreeMap<>(trial.cell().params());
    if (trial.ofCase().family() instanceof OpenLoop) {
      params.remove(Load.RATE);
    }
    return textOf(trial.cell(), plan, params);
  }

  /** A cell as text, with its size before growth, which depends on the host's memory. */
  private static String textOf(Cell cell, Plan plan, Map<String, String> params) {
    long size = Meta.Grown.sizeBefore(cell, plan.grown());
    return cell.workload() + " " + size + " " + cell.threads() + " " + params;
  }

  private static Map<String, String> identityOf(Plan plan) {
    List<Trial> trials = plan.trials();
    Map<String, String> whole = new TreeMap<>();
    whole.put("--profile", plan.profile().toString());
    whole.put("--warmup", Integer.toString(plan.warmupPasses()));
    whole.put(
        "--threads",
        trials.stream()
            .map(Trial::threads)
            .distinct()
            .sorted()
            .map(String::valueOf)
            .collect(joining(",")));
    whole.put(
        "the cells",
        digest(
            trials.stream().map(t -> textOf(t.cell(), plan, t.cell().params()) + t.cell().impl())));
    // Only two digits of the hash of secret values are kept: too few to confirm a guess.
    List<Change> changes =
        trials.stream().flatMap(t -> t.implementation().change().stream()).toList();
    String all = digest(changes.stream().map(Change::text));
    String shared = digest(changes.stream().map(Change::sharedText));
    whole.put(
        "the variants", shared + (all.equals(shared) ? "" : "-" + all.substring(all.length() - 2)));
    plan.reps().ifPresent(reps -> whole.put("--reps", reps.toString()));
    plan.turnLength().ifPresent(slice -> whole.put("--slice", Durations.format(slice.toNanos())));
    plan.gatePct().ifPresent(pct -> whole.put("--fail-on-regression", pct.toString()));
    if (plan.failOnUnclear()) {
      whole.put("--fail-on-unclear", "given");
    }
    return whole;
  }

  /** A hash of the sources that affect a figure. Reports are made later, so theirs may differ. */
  private static String sourcesOf(Plan plan, Home home) {
    Set<Path> folders = new HashSet<>(List.of(home.root().resolve("lib")));
    Set<Path> files = new HashSet<>();
    try {
      for (Program program :
          plan.trials().stream().map(t -> t.implementation().program()).distinct().toList()) {
        if (program instanceof Program.Peer peer) {
          folders.addAll(peer.sourceFolders());
        } else if (program instanceof Program.Script script
            && script.change().isEmpty()
            && Files.exists(script.file())) {
          files.addAll(Sources.neededBy(script.file()).inputs());
        }
      }
      for (Path folder : folders) {
        files.addAll(Fingerprint.sourcesIn(folder));
      }
      files.removeIf(file -> file.startsWith(home.root().resolve("lib/report")));
      Fingerprint all = Fingerprint.of(home, files);
      for (FamilyCase ofCase : plan.trials().stream().map(Trial::ofCase).distinct().toList()) {
        all = all.and(ofCase.definition().parts());
      }
      return all.key();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Such as {@code 12 with hash 0a1b2c3d}. */
  private static String digest(Stream<String> texts) {
    List<String> sorted = texts.distinct().sorted().toList();
    return sorted.size()
        + " with hash "
        + DigestUtils.sha256Hex(sorted.toString()).substring(0, HASH_LENGTH);
  }
}
