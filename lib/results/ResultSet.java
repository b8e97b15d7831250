package lib.results;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one command measured, or the shards of one plan. Samples of different sets are never
 * pooled.
 *
 * @param name the folder's or file's name, without its path
 * @param id its {@code set_id}, or empty
 * @param warnings what was amiss in its files
 * @param shards those that it was joined from, if any
 */
public record ResultSet(
    String name,
    String id,
    @Nullable Meta meta,
    List<Run> runs,
    List<String> warnings,
    Shards shards) {
  private static final int MOST_IN_A_REPORT = 26;
  private static final String DAMAGED_META = Format.META + " was left out: ";

  public ResultSet {
    Map<String, Integer> handoffs = new HashMap<>();
    casesOf(meta).forEach(info -> handoffs.put(info.name(), info.handoffsPerOp()));
    runs =
        runs.stream()
            .map(run -> OldFields.withDerived(run, handoffs.get(run.cell().workload())))
            .toList();
  }

  public ResultSet(
      String name, String id, @Nullable Meta meta, List<Run> runs, List<String> warnings) {
    this(name, id, meta, runs, warnings, Shards.NONE);
  }

  /** The description of the command that measured this cell. */
  public Optional<Meta> metaOf(Cell cell) {
    return shards.of(cell).map(Shards.Part::meta).or(() -> Optional.ofNullable(meta));
  }

  /** The {@code set_id} of this cell's lines. */
  public String idOf(Cell cell) {
    return metaOf(cell).map(Meta::setId).filter(own -> !own.isEmpty()).orElse(id);
  }

  /** Whether it lacks a {@code meta.json} that may have judged a case by another figure. */
  public boolean lostItsFigures() {
    return meta == null
        && (warnings.stream().anyMatch(warning -> warning.startsWith(DAMAGED_META))
            || runs.stream()
                .anyMatch(
                    run ->
                        (!run.metrics().isEmpty() && run.benchmark().isEmpty())
                            || (run.latency() != null && run.latency().latP99Ns() != null)));
  }

  /** Refuses more sets than there are letters to tag them. */
  public static void requireFew(int sets) {
    if (sets > MOST_IN_A_REPORT) {
      throw new BadInput(
          "there are over " + MOST_IN_A_REPORT + " result sets, the most that a report shows");
    }
  }

  /** How many runs {@code meta.json} says were made, or 0 if it does not. */
  public int promisedRuns() {
    if (meta == null || !meta.complete()) {
      return 0;
    }
    if (meta.runs() != null || meta.plan().mostReps() != null) {
      return Objects.requireNonNullElse(meta.runs(), 0);
    }
    // Older files do not count them. There a cell got every round, unless it was given up.
    Map<Cell, Integer> rounds = new HashMap<>();
    meta.plan().cells().forEach(cell -> rounds.put(cell, meta.plan().reps()));
    runs.stream()
        .filter(run -> run.status() == Status.SKIPPED || run.status() == Status.TIMEOUT)
        .forEach(run -> rounds.put(run.cell(), Objects.requireNonNullElse(run.round(), 1)));
    return rounds.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** A case's own metrics: those that are declared, then any others that its runs have. */
  public static List<Metric> metricsOf(List<Metric> declared, List<Run> runsOfCase) {
    Map<String, Metric> metrics = new LinkedHashMap<>();
    declared.forEach(metric -> metrics.putIfAbsent(metric.name(), metric));
    Set<String> found = new TreeSet<>();
    runsOfCase.forEach(run -> found.addAll(run.metrics().keySet()));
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
    return JmhFile.isOne(source) ? List.of(JmhFile.read(source)) : readLines(source);
  }

  private static List<ResultSet> readLines(Path source) throws IOException {
    Path raw = Files.isDirectory(source) ? source.resolve(Format.RAW) : source;
    if (raw.endsWith(Format.META)) {
      throw new BadInput(raw + " holds no runs: name its folder or its " + Format.RAW);
    }
    boolean inResultFolder = raw.endsWith(Format.RAW);
    Path named = inResultFolder ? raw.toAbsolutePath().normalize().getParent() : raw;
    String name = String.valueOf(Objects.requireNonNull(named).getFileName());
    List<String> warnings = new ArrayList<>();
    Meta meta = readMeta(raw.resolveSibling(Format.META), warnings::add);
    requireFile(raw);
    Sorter sorter = new Sorter();
    RawFile.scan(raw, sorter::add, warnings::add);
    warnings.addAll(sorter.warnings());
    List<List<Run>> parts = sorter.sets();
    if (parts.isEmpty()) {
      if (meta == null || !inResultFolder || !mayHaveNoRuns(meta)) {
        throw new BadInput(raw + " holds no runs");
      }
      return List.of(new ResultSet(name, meta.setId(), meta, List.of(), warnings));
    }
    if (meta != null && inResultFolder && isOfNone(meta, parts)) {
      warnings.add(Format.META + " is of another result set, none of whose runs are here");
    }
    List<ResultSet> sets = new ArrayList<>();
    for (List<Run> part : parts) {
      String id = Sorter.idOf(part.getFirst());
      boolean described = describes(meta, id, inResultFolder && parts.size() == 1);
      // A torn line is the file's last, and so belongs to its last set.
      List<String> own = sets.size() == parts.size() - 1 ? warnings : List.of();
      sets.add(new ResultSet(name, id, described ? meta : null, part, own));
    }
    return sets;
  }

  /** A run has none if it was interrupted at once, or had no benchmark to measure. */
  private static boolean mayHaveNoRuns(Meta meta) {
    return !meta.complete() || meta.plan().cells().isEmpty();
  }

  private static boolean describes(@Nullable Meta meta, String id, boolean aloneInItsFolder) {
    return meta != null && (id.isEmpty() ? aloneInItsFolder : id.equals(meta.setId()));
  }

  private static boolean isOfNone(Meta meta, List<List<Run>> parts) {
    return !meta.setId().isEmpty()
        && parts.stream()
            .map(part -> Sorter.idOf(part.getFirst()))
            .noneMatch(List.of("", meta.setId())::contains);
  }

  private static @Nullable Meta readMeta(Path metaJson, Consumer<String> warnings)
      throws IOException {
    if (!Files.isRegularFile(metaJson)) {
      return null;
    }
    return MetaFile.read(metaJson, problem -> warnings.accept(DAMAGED_META + problem));
  }

  /** Refuses a {@code raw.jsonl} that is gone, and says where it probably went. */
  public static void requireFile(Path raw) {
    if (!Files.exists(raw)) {
      String packed =
          Stream.of(".gz", ".xz", ".zst", ".bz2", ".zip")
              .map(suffix -> raw.getFileName() + suffix)
              .filter(name -> Files.exists(raw.resolveSibling(name)))
              .map(name -> "; unpack " + name + " first")
              .findFirst()
              .orElse("");
      throw new BadInput(raw + ": no such file or folder" + packed);
    }
  }
}
