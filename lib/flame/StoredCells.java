package lib.flame;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import lib.harness.Counts;
import lib.harness.Durations;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.ResumeFile;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Names;
import lib.runner.plan.Trial;
import org.apache.commons.lang3.StringUtils;

/** Plans the cells of an earlier run again, as far as the typed flags choose them. */
record StoredCells(Path results, Flags typed, List<String> diff) {
  /** What the shared files leave out, since it names private paths. */
  private static final List<String> PRIVATE =
      Stream.concat(Flags.OF_VARIANTS.stream(), Stream.of("--classpath", "--jmh", "--external"))
          .toList();

  Targets.Chosen choose() throws IOException {
    List<ResultSet> sets = ResultSet.read(results);
    if (sets.size() > 1) {
      throw new BadInput(results + " holds " + sets.size() + " result sets; name one run's folder");
    }
    boolean isTyped = PRIVATE.stream().anyMatch(flag -> !typed.of(flag).isEmpty());
    Optional<ResumeFile> begun =
        isTyped ? Optional.empty() : ResumeFile.ofThisMachine(results, sets.getFirst().id());
    Path folder = begun.map(file -> Path.of(file.folder())).orElse(Path.of("").toAbsolutePath());
    Flags flags = begun.map(file -> original(file, sets.getFirst())).orElse(typed);
    Bench bench = flags.bench(folder);
    List<Trial> trials = new ArrayList<>();
    List<Flame> unplannable = new ArrayList<>();
    for (Cell cell : cellsOf(sets.getFirst(), bench)) {
      try {
        trials.add(trialOf(cell, sets.getFirst(), bench, flags.forOnly(cell.impl()), folder));
      } catch (BadInput e) {
        String label = cell.workload() + " " + cell.impl() + " threads=" + cell.threads();
        unplannable.add(Flame.none(cell, label, Status.SKIPPED, String.valueOf(e.getMessage())));
      }
    }
    List<String> notes = new ArrayList<>();
    if (begun.isPresent()) {
      List<String> changed = begun.get().changesIn(bench.buildWhatCan(Trial.programsOf(trials)));
      if (!changed.isEmpty()) {
        notes.add("these have changed since that run: " + String.join(", ", changed));
      }
    }
    return new Targets.Chosen(
        bench, folder, Optional.of(sets.getFirst()), trials, unplannable, notes);
  }

  private Flags original(ResumeFile begun, ResultSet set) {
    Flags then = Flags.in(begun.arguments());
    Flags flags = typed;
    for (String flag : PRIVATE) {
      flags = flags.with(flag, then.of(flag));
    }
    // A ref such as HEAD may have moved on.
    List<String> commits =
        Stream.ofNullable(set.meta())
            .flatMap(meta -> meta.plan().impls().stream())
            .flatMap(
                impl ->
                    Stream.ofNullable(impl.variant())
                        .filter(variant -> variant.flag().equals("git-ref"))
                        .map(
                            variant ->
                                StringUtils.substringAfterLast(impl.name(), '+')
                                    + "="
                                    + variant.change()))
            .distinct()
            .toList();
    return flags.with("--git-ref", commits);
  }

  private static Trial trialOf(Cell cell, ResultSet set, Bench bench, Flags flags, Path folder) {
    boolean isVariant =
        set.runs().stream().anyMatch(run -> run.cell().equals(cell) && run.base().isPresent());
    if (isVariant && flags.of("--impls").contains(cell.impl())) {
      throw new BadInput("it is a variant from another machine; give its flag, as to run.java");
    }
    // A cell leaves out a default, which may not be its case's.
    Map<String, String> params =
        new TreeMap<>(bench.catalog().casesNamed(cell.workload()).getFirst().unsentDefaults());
    params.putAll(cell.params());
    Flags exact =
        flags
            .with("--workloads", List.of(cell.workload()))
            .with("--size", List.of("" + cell.size()))
            .with("--threads", List.of("" + cell.threads()))
            .with("--param", params.entrySet().stream().map(Object::toString).toList());
    return bench.plan(exact.options(folder)).trials().stream()
        .filter(trial -> trial.cell().impl().equals(cell.impl()))
        .findFirst()
        .orElseThrow(() -> new BadInput("these flags do not give it"));
  }

  private List<Cell> cellsOf(ResultSet set, Bench bench) {
    List<String> cases =
        typed.items("--workloads").stream()
            .flatMap(name -> bench.catalog().casesNamed(name).stream())
            .map(FamilyCase::name)
            .toList();
    List<String> impls = diff.isEmpty() ? typed.items("--impls") : diff;
    List<Cell> cells =
        set.runs().stream()
            .filter(run -> run.status() == Status.OK)
            .map(Run::cell)
            .distinct()
            .filter(cell -> cases.isEmpty() || cases.contains(cell.workload()))
            .filter(
                cell ->
                    impls.isEmpty()
                        || impls.stream().anyMatch(one -> Names.matches(one, cell.impl())))
            .filter(cell -> isAmong("--threads", cell.threads()) && isAmong("--size", cell.size()))
            .filter(cell -> typed.of("--param").stream().allMatch(param -> has(cell, param)))
            .toList();
    if (cells.isEmpty()) {
      throw new BadInput(results + " has no measured cell that fits these flags");
    }
    return cells;
  }

  private static boolean has(Cell cell, String param) {
    String name = StringUtils.substringBefore(param, '=').strip();
    Stream<String> own =
        cell.params().keySet().stream().filter(name::equalsIgnoreCase).map(cell.params()::get);
    List<String> wanted = List.of(StringUtils.substringAfter(param, '=').split(",", -1));
    return own.anyMatch(value -> wanted.stream().anyMatch(text -> isSame(text.strip(), value)));
  }

  private static boolean isSame(String text, String value) {
    return text.equalsIgnoreCase(value)
        || Counts.parse(text).stream().anyMatch(count -> value.equals("" + count))
        || Durations.parse(text).stream().anyMatch(nanos -> value.equals(Durations.format(nanos)));
  }

  private boolean isAmong(String flag, long value) {
    List<String> items = typed.items(flag);
    return items.isEmpty()
        || items.stream()
            .map(
                text ->
                    Counts.parse(text)
                        .orElseThrow(
                            () -> new BadInput(flag + " needs a whole number, not '" + text + "'")))
            .toList()
            .contains(value);
  }
}
