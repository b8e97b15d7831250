package lib.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that one command measured. Samples of different sets are never pooled.
 *
 * @param name the folder's or file's name, without its path
 * @param id its {@code set_id}, or empty
 * @param warnings what was amiss in its files
 */
public record ResultSet(
    String name, String id, @Nullable Meta meta, List<Run> runs, List<String> warnings) {

  public ResultSet {
    Map<String, Integer> handoffs = new HashMap<>();
    casesOf(meta).forEach(info -> handoffs.put(info.name(), info.handoffsPerOp()));
    runs =
        runs.stream()
            .map(run -> OldFields.withDerived(run, handoffs.get(run.cell().workload())))
            .toList();
  }

  /** A case's own metrics: those that are declared, then any others that its runs have. */
  public List<Metric> metricsOf(String caseName) {
    Map<String, Metric> metrics = new LinkedHashMap<>();
    casesOf(meta).stream()
        .filter(info -> info.name().equals(caseName))
        .flatMap(info -> info.metrics().stream())
        .forEach(metric -> metrics.putIfAbsent(metric.name(), metric));
    Set<String> found = new TreeSet<>();
    runs.stream()
        .filter(run -> run.cell().workload().equals(caseName))
        .forEach(run -> found.addAll(run.metrics().keySet()));
    OldFields.DECLARED.stream()
        .filter(metric -> found.contains(metric.name()))
        .forEach(metric -> metrics.putIfAbsent(metric.name(), metric));
    found.forEach(key -> metrics.putIfAbsent(key, Metric.neutral(key, key, Metric.COUNT)));
    return List.copyOf(metrics.values());
  }

  private static List<Meta.CaseInfo> casesOf(@Nullable Meta meta) {
    return meta == null ? List.of() : meta.plan().cases();
  }

  /** The sets in a result folder or a file of lines: several where files were joined. */
  public static List<ResultSet> read(Path source) throws IOException {
    Path raw = Files.isDirectory(source) ? source.resolve(Format.RAW) : source;
    if (raw.endsWith(Format.META)) {
      throw new BadInput(raw + " holds no runs: name its folder or its " + Format.RAW);
    }
    boolean inResultFolder = raw.endsWith(Format.RAW);
    Path named = inResultFolder ? raw.toAbsolutePath().normalize().getParent() : raw;
    String name = String.valueOf(Objects.requireNonNull(named).getFileName());
    List<String> warnings = new ArrayList<>();
    Meta meta = readMeta(raw.resolveSibling(Format.META), warnings::add);
    boolean exists = Files.exists(raw);
    List<Run> runs = exists ? RawFile.read(raw, warnings::add) : List.of();
    if (runs.isEmpty()) {
      if (meta == null || !inResultFolder) {
        throw new BadInput(raw + (exists ? " holds no runs" : ": no such file or folder"));
      }
      return List.of(new ResultSet(name, meta.setId(), meta, runs, warnings));
    }
    List<List<Run>> parts = split(runs, warnings::add);
    List<ResultSet> sets = new ArrayList<>();
    for (List<Run> part : parts) {
      String id = idOf(part.getFirst());
      boolean described =
          meta != null
              && (id.isEmpty() ? inResultFolder && parts.size() == 1 : id.equals(meta.setId()));
      // A torn line is the file's last, and so belongs to its last set.
      List<String> own = sets.size() == parts.size() - 1 ? warnings : List.of();
      sets.add(new ResultSet(name, id, described ? meta : null, part, own));
    }
    return sets;
  }

  private static @Nullable Meta readMeta(Path metaJson, Consumer<String> warnings)
      throws IOException {
    if (!Files.isRegularFile(metaJson)) {
      return null;
    }
    return MetaFile.read(
        metaJson, problem -> warnings.accept(Format.META + " was left out: " + problem));
  }

  /** Lines without a {@code set_id} start a new set where a cell repeats a round. */
  private static List<List<Run>> split(List<Run> runs, Consumer<String> warnings) {
    record SetKey(String id, int part) {}
    record Slot(Cell cell, Integer round, @Nullable Double wallNs) {}
    Map<SetKey, List<Run>> sets = new LinkedHashMap<>();
    Map<String, Set<Slot>> taken = new HashMap<>();
    int part = 0;
    int repeated = 0;
    for (Run run : runs) {
      String id = idOf(run);
      Set<Slot> slots = taken.computeIfAbsent(id, unseen -> new HashSet<>());
      if (run.round() != null) {
        var slot = new Slot(run.cell(), run.round(), id.isEmpty() ? null : run.wallNs());
        if (!slots.add(slot)) {
          if (!id.isEmpty()) {
            repeated++;
            continue;
          }
          part++;
          slots.retainAll(Set.of(slot));
        }
      }
      var key = new SetKey(id, id.isEmpty() ? part : 0);
      sets.computeIfAbsent(key, unseen -> new ArrayList<>()).add(run);
    }
    if (part > 0) {
      warnings.accept("rounds repeat in lines without a set_id: read as " + (part + 1) + " sets");
    }
    if (repeated > 0) {
      warnings.accept("lines that repeat an earlier run were left out: " + repeated);
    }
    return List.copyOf(sets.values());
  }

  private static String idOf(Run run) {
    return Objects.requireNonNullElse(run.setId(), "");
  }
}
