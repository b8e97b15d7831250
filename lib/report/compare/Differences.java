package lib.report.compare;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Units;
import lib.results.Benchmark;
import lib.results.Meta;
import lib.results.Run;

/** Warnings about what else differs from the baseline: machine, settings, runtimes and cells. */
final class Differences {
  private Differences() {}

  static List<String> between(ReportModel baseline, ReportModel model, List<Pair> pairs) {
    ReportedSet before = baseline.sets().getFirst();
    List<String> warnings = new ArrayList<>();
    warnings.add("The baseline was measured apart, so a drifting machine can pose as a change.");
    for (ReportedSet now : model.sets()) {
      if (!now.results().id().isEmpty() && now.results().id().equals(before.results().id())) {
        warnings.add(now.says("The baseline is this very result set."));
      }
      if (before.meta().isEmpty() || now.meta().isEmpty()) {
        warnings.add(now.says("The results do not describe both machines, which may differ."));
      }
      List<Pair> own = pairs.stream().filter(pair -> pair.cell().set().equals(now)).toList();
      Map<String, String> was = settings(before, own.stream().map(Pair::base).toList());
      Map<String, String> is = settings(now, own.stream().map(Pair::cell).toList());
      List<String> changed =
          was.keySet().stream()
              .filter(name -> is.containsKey(name) && !Objects.equals(is.get(name), was.get(name)))
              .map(name -> name + " (" + was.get(name) + ", now " + is.get(name) + ")")
              .toList();
      if (!changed.isEmpty()) {
        warnings.add(now.says("The baseline differs in " + String.join("; ", changed) + "."));
      }
      long moved =
          own.stream().filter(pair -> !hostOf(pair.base()).equals(hostOf(pair.cell()))).count();
      if (moved > 0 && before.results().shards().hosts() + now.results().shards().hosts() > 2) {
        warnings.add(
            now.says(
                "On another kind of host than in the baseline: "
                    + Units.counted(moved, model.noun())
                    + "."));
      }
      int missing = baseline.cells(before).size() - own.size();
      if (missing > 0 && !model.isSuite()) {
        warnings.add(
            now.says(
                "Only in the baseline, and not compared: " + Units.counted(missing, "cell") + "."));
      }
    }
    return warnings;
  }

  private static Optional<String> hostOf(CellRuns cell) {
    return cell.set().results().metaOf(cell.stored()).map(Meta::hostDescription);
  }

  private static Map<String, String> settings(ReportedSet set, List<CellRuns> cells) {
    Map<String, String> settings = new LinkedHashMap<>();
    set.meta().ifPresent(meta -> settings.putAll(settings(meta)));
    for (CellRuns cell : cells) {
      String impl =
          cell.cell().impl().equals(Benchmark.JMH) ? "the benchmarks" : cell.cell().impl();
      cell.contender().variant().ifPresent(variant -> settings.put(impl, variant.change()));
      cell.samples().stream()
          .map(Run::reading)
          .filter(Objects::nonNull)
          .findFirst()
          .ifPresent(
              reading -> {
                Optional.ofNullable(reading.runtime())
                    .ifPresent(runtime -> settings.put("the runtime of " + impl, runtime));
                Optional.ofNullable(reading.gc())
                    .ifPresent(gc -> settings.put("the collector of " + impl, gc));
                Optional.ofNullable(reading.heapMaxKb())
                    .ifPresent(kb -> settings.put("the heap of " + impl, Units.bytes(kb * 1024.0)));
              });
    }
    return settings;
  }

  private static Map<String, String> settings(Meta meta) {
    Meta.Machine machine = meta.machine();
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("CPU model", Objects.requireNonNullElse(machine.cpuModel(), "unknown"));
    settings.put("CPUs", machine.cpus() + " on " + Units.counted(machine.cores(), "core"));
    settings.put("CPUs used", meta.plan().cpus().toString());
    settings.put("memory", machine.roundedMemory());
    settings.put("system", (machine.os() + " " + machine.arch()).strip());
    settings.put("pinning", machine.pinned() ? "on" : "off");
    settings.put("profile", meta.plan().profile());
    settings.put("--warmup", Integer.toString(meta.plan().warmup()));
    settings.putAll(new TreeMap<>(meta.versions()));
    return settings;
  }
}
