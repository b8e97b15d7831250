package lib.flame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.cli.Cli;
import lib.harness.Counts;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.ResultSet;
import lib.results.Run;
import lib.results.Status;
import lib.runner.Bench;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Names;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say which cells to profile. */
public final class Targets {
  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "Profile this run's cells, and link its report to the graphs.")
  @Nullable Path results;

  @Option(
      names = "--workloads",
      paramLabel = "NAME",
      split = ",",
      arity = "1..*",
      description = "As for run.java.")
  List<String> workloads = new ArrayList<>();

  @Option(
      names = "--impls",
      paramLabel = "NAME",
      split = ",",
      arity = "1..*",
      description = "As for run.java.")
  List<String> impls = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      split = ",",
      arity = "1..*",
      description = "As for run.java.")
  List<String> threads = new ArrayList<>();

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      arity = "1..*",
      description = "As for run.java.")
  List<String> classPath = new ArrayList<>();

  /**
   * The cells to profile, at the quick profile's pace.
   *
   * @param stored the result set that they come from
   * @param unplannable its cells that cannot be run here
   */
  record Chosen(
      Optional<ResultSet> stored,
      List<Trial> trials,
      List<Flame> unplannable,
      List<String> notes) {}

  Chosen choose(Bench bench) throws IOException {
    if (results == null) {
      List<String> flags = new ArrayList<>();
      workloads.forEach(name -> flags.add("--workloads=" + name));
      impls.forEach(name -> flags.add("--impls=" + name));
      threads.forEach(count -> flags.add("--threads=" + count));
      Plan plan = plan(bench, flags);
      return new Chosen(Optional.empty(), plan.trials(), List.of(), plan.notes());
    }
    List<ResultSet> sets = ResultSet.read(results);
    if (sets.size() > 1) {
      throw new BadInput(results + " holds " + sets.size() + " result sets; name one run's folder");
    }
    List<Trial> trials = new ArrayList<>();
    List<Flame> unplannable = new ArrayList<>();
    for (Cell cell : cellsOf(sets.getFirst(), bench)) {
      try {
        if (isVariant(sets.getFirst(), cell)) {
          throw new BadInput("it is a variant, whose change the result files cannot repeat");
        }
        trials.add(plan(bench, flagsFor(cell)).trials().getFirst());
      } catch (BadInput e) {
        String label = cell.workload() + " " + cell.impl() + " threads=" + cell.threads();
        unplannable.add(Flame.none(cell, label, Status.SKIPPED, String.valueOf(e.getMessage())));
      }
    }
    return new Chosen(Optional.of(sets.getFirst()), trials, unplannable, List.of());
  }

  private List<Cell> cellsOf(ResultSet set, Bench bench) {
    List<String> cases =
        workloads.stream()
            .flatMap(typed -> bench.catalog().casesNamed(typed).stream())
            .map(FamilyCase::name)
            .toList();
    List<Cell> cells =
        set.runs().stream()
            .filter(run -> run.status() == Status.OK)
            .map(Run::cell)
            .distinct()
            .filter(cell -> cases.isEmpty() || cases.contains(cell.workload()))
            .filter(cell -> isAmong(impls, cell.impl()) && hasThreads(cell))
            .toList();
    if (cells.isEmpty()) {
      throw new BadInput(results + " has no measured cell that fits these flags");
    }
    return cells;
  }

  private static boolean isVariant(ResultSet set, Cell cell) {
    return set.runs().stream().anyMatch(run -> run.cell().equals(cell) && run.base().isPresent());
  }

  private boolean hasThreads(Cell cell) {
    return threads.isEmpty()
        || threads.stream().map(Targets::count).toList().contains((long) cell.threads());
  }

  private static long count(String text) {
    return Counts.parse(text)
        .orElseThrow(() -> new BadInput("--threads needs a whole number, not '" + text + "'"));
  }

  private static boolean isAmong(List<String> typed, String name) {
    return typed.isEmpty() || typed.stream().anyMatch(one -> Names.matches(one, name));
  }

  private static List<String> flagsFor(Cell cell) {
    List<String> flags = new ArrayList<>();
    flags.add("--workloads=" + cell.workload());
    flags.add("--impls=" + cell.impl());
    flags.add("--size=" + cell.size());
    flags.add("--threads=" + cell.threads());
    cell.params().forEach((name, value) -> flags.add("--param=" + name + "=" + value));
    return flags;
  }

  private Plan plan(Bench bench, List<String> flags) {
    Options options = new Options();
    List<String> all = new ArrayList<>(flags);
    all.addFirst("--profile=quick");
    classPath.forEach(path -> all.add("--classpath=" + path));
    Cli.parser(options).parseArgs(all.toArray(String[]::new));
    return bench.plan(options);
  }

  /**
   * The default folder for the graphs: inside the result folder, so that copies of it keep them.
   */
  public Path home(Path otherwise) {
    if (results == null) {
      return otherwise;
    }
    Path name = otherwise.getFileName();
    return Files.isDirectory(results) ? results.resolve(name) : results.resolveSibling(name);
  }
}
