package lib.flame;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lib.jmh.Jmh;
import lib.results.BadInput;
import lib.results.ResultSet;
import lib.runner.Bench;
import lib.runner.catalog.Names;
import lib.runner.plan.Options;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags that say which cells to profile. */
public final class Targets {
  /** The flags of run.java that say how much to measure, or how to judge it. */
  private static final List<String> ONLY_FOR_MEASURING =
      List.of(
          "--profile",
          "--reps",
          "--budget",
          "--shard",
          "--slice",
          "--seed",
          "--timeout",
          "--against",
          "--fail-on-regression",
          "--fail-on-unclear");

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

  @Mixin Options options = new Options();
  @Mixin Jmh jmh = new Jmh();

  @Spec(Spec.Target.MIXEE)
  @Nullable CommandSpec command;

  /** Takes the flags that mean nothing here out of a command. */
  public static final class WithoutMeasuring implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec all) {
      ONLY_FOR_MEASURING.forEach(flag -> all.remove(all.findOption(flag)));
      return all;
    }
  }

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

  Chosen choose() throws IOException {
    diff.replaceAll(Names::fold);
    if (!diff.isEmpty() && (diff.size() != 2 || diff.getFirst().equals(diff.getLast()))) {
      throw new BadInput("--diff needs two implementations, such as virtual,virtual+zgc");
    }
    Flags typed = Flags.matchedIn(Objects.requireNonNull(command).commandLine().getParseResult());
    Chosen chosen = results == null ? named(typed) : new StoredCells(results, typed, diff).choose();
    List<String> impls =
        chosen.trials.stream().map(trial -> trial.cell().impl()).distinct().toList();
    if (!impls.containsAll(diff)) {
      throw new BadInput(
          "--diff needs %s, and the cells are of %s"
              .formatted(String.join(" and ", diff), String.join(", ", impls)));
    }
    return chosen;
  }

  private Chosen named(Flags typed) throws IOException {
    Bench bench = jmh.open(options, true);
    // A variant is chosen through its base.
    List<String> bases = diff.stream().map(typed::withoutVariant).toList();
    Flags flags = typed.of("--impls").isEmpty() ? typed.with("--impls", bases) : typed;
    Plan plan = bench.plan(flags.options(options.folder()));
    if (plan.trials().stream().anyMatch(Trial::isSearch)) {
      throw new BadInput("a search is many cells; give --param a value in place of auto");
    }
    List<Trial> trials =
        plan.trials().stream()
            .filter(trial -> diff.isEmpty() || diff.contains(trial.cell().impl()))
            .toList();
    return new Chosen(bench, options.folder(), Optional.empty(), trials, List.of(), plan.notes());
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
