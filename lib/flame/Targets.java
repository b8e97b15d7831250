package lib.flame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.jmh.Jmh;
import lib.results.BadInput;
import lib.results.ResultSet;
import lib.runner.Bench;
import lib.runner.catalog.Names;
import lib.runner.plan.Choice;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say which cells to profile. */
public final class Targets {

  @Option(
      names = "--results",
      paramLabel = "DIR",
      description = "Profile this run's cells, and link its report to the graphs.")
  @Nullable Path results;

  @Option(
      names = "--diff",
      paramLabel = "A,B",
      split = ",",
      hideParamSyntax = true,
      description = "Also draw what implementation B spends that A does not, for each operation.")
  List<String> diff = new ArrayList<>();

  @Mixin Choice choice = new Choice();
  @Mixin Jmh jmh = new Jmh();

  /**
   * The cells to profile, at the quick profile's pace.
   *
   * @param folder where their programs run
   * @param stored the result set that they come from
   * @param unplannable its cells that cannot be run here
   */
  record Chosen(
      Bench bench,
      Path folder,
      Optional<ResultSet> stored,
      List<Trial> trials,
      List<Flame> unplannable,
      List<String> notes) {}

  Chosen choose() throws IOException, InterruptedException {
    diff.replaceAll(Names::fold);
    if (!diff.isEmpty() && (diff.size() != 2 || diff.getFirst().equals(diff.getLast()))) {
      throw new BadInput("--diff needs two implementations, such as virtual,virtual+zgc");
    }
    Chosen chosen =
        results == null ? named() : new StoredCells(results, choice, jmh, diff).choose();
    List<String> impls =
        chosen.trials.stream().map(trial -> trial.cell().impl()).distinct().toList();
    if (!impls.containsAll(diff)) {
      throw new BadInput(
          "--diff needs %s, and the cells are of %s"
              .formatted(String.join(" and ", diff), String.join(", ", impls)));
    }
    return chosen;
  }

  private Chosen named() throws IOException, InterruptedException {
    if (choice.impls.isEmpty()) {
      // A variant is chosen through its base.
      diff.forEach(
          name ->
              choice.impls.add(choice.variantNames().stream().reduce(name, Strings.CS::removeEnd)));
    }
    Options options = new Options();
    options.choice = choice;
    Bench bench = jmh.open(options, true);
    Plan plan = bench.draft(options);
    if (plan.trials().stream().anyMatch(Trial::isSearch)) {
      throw new BadInput("a search is many cells; give --param a value in place of auto");
    }
    List<Trial> trials =
        plan.trials().stream()
            .filter(trial -> diff.isEmpty() || diff.contains(trial.cell().impl()))
            .toList();
    return new Chosen(bench, choice.folder, Optional.empty(), trials, List.of(), plan.notes());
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
