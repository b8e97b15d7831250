package lib.flame;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.cli.Cli;
import lib.harness.Counts;
import lib.harness.Durations;
import lib.jmh.Jmh;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.ResumeFile;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Names;
import lib.runner.plan.Choice;
import lib.runner.plan.Options;
import lib.runner.plan.Trial;
import lib.runner.plan.Values;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Plans the cells of an earlier run again, as far as the typed flags choose them. */
record StoredCells(Path results, Choice typed, Jmh typedJmh, List<String> diff) {
  /** The arguments of run.java that a run was started with. */
  static final class Original {
    @Mixin Options options = new Options();
    @Mixin Jmh jmh = new Jmh();

    @Option(names = {"--out", "--export"})
    List<String> outputs = new ArrayList<>();

    @Option(names = "--no-build")
    boolean noBuild;
  }

  Targets.Chosen choose() throws IOException, InterruptedException {
    List<ResultSet> sets = ResultSet.read(results);
    if (sets.size() > 1) {
      throw new BadInput(results + " holds " + sets.size() + " result sets; name one run's folder");
    }
    ResultSet set = sets.getFirst();
    // The shared files leave out the flags that name private paths.
    Optional<ResumeFile> begun =
        typed.namesOwnCode() || typedJmh.isGiven()
            ? Optional.empty()
            : ResumeFile.ofThisMachine(results, set.id());
    Original original = new Original();
    Options options = original.options;
    if (begun.isPresent()) {
      Cli.parser(original).parseArgs(begun.get().arguments().toArray(String[]::new));
      options.choice.folder = Path.of(begun.get().folder());
    } else {
      original.jmh = typedJmh;
      options.choice = typed;
    }
    Options again = options.forProfiling(typed);
    again.repeat(List.of(), Optional.ofNullable(set.meta()).map(Meta::plan));
    Bench bench = original.jmh.open(again, true);
    List<Cell> cells = cellsOf(set, bench);
    again.repeat(cells, again.begun);
    List<Trial> trials = bench.draft(again).trials();
    List<Flame> unplannable = new ArrayList<>();
    for (Cell cell :
        cells.stream()
            .filter(one -> trials.stream().map(Trial::cell).noneMatch(one::equals))
            .toList()) {
      boolean isVariant =
          set.runs().stream().anyMatch(run -> run.cell().equals(cell) && run.base().isPresent());
      String why =
          isVariant
              ? "it is a variant from another machine; give its flag, as to run.java"
              : "its script, its toolchain or its CPUs are not here";
      unplannable.add(
          Flame.none(
              cell,
              cell.workload() + " " + cell.impl() + " threads=" + cell.threads(),
              Status.SKIPPED,
              why));
    }
    List<String> notes = new ArrayList<>();
    if (begun.isPresent()) {
      List<String> changed = begun.get().changesIn(bench.buildWhatCan(Trial.programsOf(trials)));
      if (!changed.isEmpty()) {
        notes.add("these have changed since that run: " + String.join(", ", changed));
      }
    }
    return new Targets.Chosen(
        bench, again.choice.folder, Optional.of(set), trials, unplannable, notes);
  }

  private List<Cell> cellsOf(ResultSet set, Bench bench) {
    List<String> cases =
        typed.workloads.stream()
            .flatMap(name -> bench.catalog().casesNamed(name).stream())
            .map(FamilyCase::name)
            .toList();
    List<String> impls = diff.isEmpty() ? typed.impls : diff;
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
            .filter(cell -> typed.threads.isEmpty() || typed.threads.contains(cell.threads()))
            .filter(cell -> typed.sizes.isEmpty() || typed.sizes.contains(cell.size()))
            .filter(cell -> typed.params.stream().allMatch(param -> has(cell, param)))
            .toList();
    if (cells.isEmpty()) {
      throw new BadInput(results + " has no measured cell that fits these flags");
    }
    return cells;
  }

  private static boolean has(Cell cell, Values.Named param) {
    String name = param.name();
    Stream<String> own =
        cell.params().keySet().stream().filter(name::equalsIgnoreCase).map(cell.params()::get);
    List<String> wanted = List.of(param.value().split(",", -1));
    return own.anyMatch(value -> wanted.stream().anyMatch(text -> isSame(text.strip(), value)));
  }

  private static boolean isSame(String text, String value) {
    return text.equalsIgnoreCase(value)
        || Counts.parse(text).stream().anyMatch(count -> value.equals("" + count))
        || Durations.parse(text).stream().anyMatch(nanos -> value.equals(Durations.format(nanos)));
  }
}
