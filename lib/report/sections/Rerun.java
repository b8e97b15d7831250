package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import lib.cli.Shell;
import lib.harness.Durations;
import lib.report.model.CellRuns;
import lib.report.model.ReportedSet;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.MetaFile;
import lib.results.Status;
import lib.results.Tier;

/** The shell command that measures a cell again. */
public final class Rerun {
  private Rerun() {}

  /** Empty for a cell that another suite measured. */
  public static String command(CellRuns measured) {
    ReportedSet set = measured.contender().set();
    if (set.isFromJmh()
        || set.meta().filter(meta -> meta.format() == MetaFile.FOREIGN_FORMAT).isPresent()) {
      return "";
    }
    Cell cell = measured.stored();
    List<String> words = new ArrayList<>(List.of("./jbang", "run.java"));
    if (set.isSuite()) {
      words.addAll(List.of("--jmh", "PATTERN"));
    }
    words.addAll(List.of("--profile", set.plan().map(Meta.Plan::profile).orElse("quick")));
    words.addAll(
        List.of(
            "--workloads",
            cell.workload(),
            "--impls",
            measured.contender().base().orElse(cell.impl())));
    words.addAll(List.of("--size", Long.toString(cell.size())));
    words.addAll(List.of("--threads", Integer.toString(cell.threads())));
    Map<String, String> usual =
        set.caseInfo(cell.workload()).map(Meta.CaseInfo::params).orElse(Map.of());
    cell.params()
        .forEach(
            (key, value) -> {
              if (!Objects.equals(value, usual.get(key))) {
                words.addAll(List.of("--param", key + "=" + value));
              }
            });
    int reps =
        set.isPartial() || !measured.is(Status.OK)
            ? measured.expectedRuns()
            : measured.runs().size();
    words.addAll(List.of("--reps", Integer.toString(reps)));
    set.results().metaOf(cell).ifPresent(meta -> words.addAll(conditions(meta, measured)));
    measured
        .contender()
        .variant()
        .ifPresent(
            variant -> {
              String name = cell.impl().substring(cell.impl().lastIndexOf('+') + 1);
              // Where a JDK or a user's build lives is not stored.
              String value =
                  Map.of("jdk", "HOME", "classpath-variant", "PATH")
                      .getOrDefault(variant.flag(), variant.change());
              words.addAll(List.of("--" + variant.flag(), name + "=" + value));
            });
    if (measured.contender().tier() == Tier.EXTERNAL) {
      // Its command is not stored, since it may name private paths.
      words.addAll(List.of("--external", cell.impl() + "=COMMAND"));
    }
    return words.stream().map(Shell::quoted).collect(joining(" "));
  }

  /** A profile's own warm-up is left unsaid, because the flag would also lower a family's least. */
  private static List<String> conditions(Meta meta, CellRuns measured) {
    List<String> words = new ArrayList<>();
    if (meta.plan().warmup() != (measured.contender().set().isSmoke() ? 0 : 1)) {
      words.addAll(List.of("--warmup", Integer.toString(meta.plan().warmup())));
    }
    if (meta.versions().keySet().stream().anyMatch(name -> name.startsWith("--classpath"))) {
      words.addAll(List.of("--classpath", "PATH"));
    }
    if (meta.plan().sliceUs() != null) {
      words.addAll(List.of("--slice", Durations.format(meta.plan().sliceUs() * 1000)));
    }
    if (meta.machine().pinned()) {
      String cpus =
          meta.plan().cpus().stream()
              .limit(measured.cell().threads())
              .map(String::valueOf)
              .collect(joining(","));
      words.addAll(List.of("--cpus", cpus));
    }
    return words;
  }
}
