package lib.report.compare;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.cli.Cli;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.Text;
import lib.report.model.Units;
import lib.results.Metric;
import lib.results.Metrics;
import lib.stats.Comparison.Verdict;

/**
 * The outcome of {@code --fail-on-regression} and {@code --fail-on-unclear}.
 *
 * @param cells a line for each cell that failed or was not judged
 */
public record Gate(Decision decision, String verdict, List<String> cells) {
  /** {@code PASSED} means that every planned pair was judged, and that none was worse. */
  public enum Decision {
    PASSED,
    REGRESSED,
    UNDECIDED
  }

  public String message() {
    return verdict + cells.stream().map(line -> "\n  " + Text.oneLine(line)).collect(joining());
  }

  /** Prints the message and returns the exit code: {@code otherwise} if the gate passed. */
  public int announce(int otherwise) {
    System.out.println(message());
    return switch (decision) {
      case PASSED -> otherwise;
      case REGRESSED -> Cli.REGRESSION;
      case UNDECIDED -> Cli.BAD_USAGE;
    };
  }

  public static Gate on(
      ReportModel model,
      Optional<ReportModel> baseline,
      Comparisons comparisons,
      boolean failOnUnclear) {
    if (model.sets().stream().anyMatch(set -> set.results().lostItsFigures())) {
      return undecided(
          "meta.json is damaged or missing, so the figure to judge by is unknown", List.of());
    }

    List<Pair> rows = comparisons.rows();
    List<String> cells = new ArrayList<>();
    for (Pair row : rows) {
      boolean unclear = row.isOpen() && !Double.isNaN(row.shift().ratio());
      if (row.isBroken() || row.is(Verdict.SLOWER) || (failOnUnclear && unclear)) {
        cells.add(describe(row));
      }
    }
    comparisons.unjudged(Unjudged.Kind.DELETED).forEach(one -> cells.add(one.text()));
    comparisons.unpaired(Unpaired.Kind.ERROR).forEach(one -> cells.add(one.text()));
    int failed = cells.size();
    List<Unpaired> lone = comparisons.unpaired(Unpaired.Kind.INCOMPARABLE, Unpaired.Kind.MISSING);
    lone.forEach(one -> cells.add("not judged: " + one.text()));
    comparisons.unjudged().stream()
        .filter(one -> one.kind() != Unjudged.Kind.DELETED)
        .forEach(one -> cells.add("not judged: " + one.text()));
    if (failed > 0) {
      return new Gate(
          Decision.REGRESSED, "Gate failed in " + Units.counted(failed, model.noun()) + ".", cells);
    }
    List<String> causes = new ArrayList<>(model.missing());
    baseline.ifPresent(
        old -> old.missing().forEach(reason -> causes.add("in the baseline, " + reason)));
    shortfall(model, comparisons, lone.size(), failOnUnclear).ifPresent(causes::add);
    return causes.isEmpty()
        ? new Gate(Decision.PASSED, passed(model, comparisons), cells)
        : undecided(String.join(", and ", causes), cells);
  }

  /** Why too little was judged for the gate to pass. */
  private static Optional<String> shortfall(
      ReportModel model, Comparisons comparisons, int lone, boolean failOnUnclear) {
    int unjudged =
        comparisons.unjudged(Unjudged.Kind.PLANNED).size()
            + lone
            + (failOnUnclear ? comparisons.unjudged(Unjudged.Kind.LEFT_OUT).size() : 0);
    int upkeep = comparisons.unpaired(Unpaired.Kind.ADDED, Unpaired.Kind.REMOVED).size();
    if (unjudged > 0) {
      return Optional.of(
          Units.counted(unjudged, model.noun()) + " could not be judged" + remedy(comparisons));
    } else if (comparisons.rows().isEmpty()
        && comparisons.unpaired(Unpaired.Kind.UNTOUCHED).isEmpty()) {
      return Optional.of(
          upkeep > 0
              ? "the two builds have no benchmark in common"
              : "no variant has a base that worked, and no --baseline was given");
    }
    return Optional.of(
            "--fail-on-unclear counts " + Units.counted(upkeep, "benchmark") + " added or removed")
        .filter(_ -> failOnUnclear && upkeep > 0);
  }

  private static Gate undecided(String why, List<String> cells) {
    return new Gate(Decision.UNDECIDED, "Gate cannot pass: " + Text.oneLine(why) + ".", cells);
  }

  private static String passed(ReportModel model, Comparisons comparisons) {
    List<Pair> rows = comparisons.rows();
    long unclear = rows.stream().filter(Pair::isOpen).count();
    String cells =
        Units.counted(
            rows.size() + comparisons.unpaired(Unpaired.Kind.UNTOUCHED).size(), model.noun());
    if (rows.isEmpty()) {
      return "Gate passed: the change reaches none of the code in " + cells + ".";
    }
    // If the variant is the user's old build, "faster" means a regression, so name the side.
    String side =
        rows.stream()
            .filter(
                row ->
                    row.is(Verdict.FASTER)
                        && row.cell().contender().base().isPresent()
                        && !model.isSuite())
            .map(
                row ->
                    " The side that is judged is the variant, and "
                        + Text.oneLine(row.cell().cell().impl())
                        + " is the better one.")
            .findFirst()
            .orElse("");
    return unclear == 0
        ? "Gate passed: no regression past %s in %s.%s"
            .formatted(comparisons.threshold(), cells, side)
        : "Gate unclear: a regression past %s is neither shown nor ruled out in %d of %s.%s"
            .formatted(comparisons.threshold(), unclear, cells, side);
  }

  private static String describe(Pair row) {
    Metric figure = row.figure();
    String times = figure.equals(Metrics.OUTCOME) ? "" : row.times();
    String what;
    if (row.isBroken()) {
      what =
          (" where " + row.baseLabel() + " works: " + row.cell().reason()).replaceFirst(": $", "");
    } else if (times.isEmpty() || row.shift().ratio() == 0) {
      what =
          ", %s %s against %s of %s"
              .formatted(
                  figure.title(),
                  row.figureOf(row.cell()),
                  row.figureOf(row.base()),
                  row.baseLabel());
    } else {
      what = ", " + times + " of " + row.baseLabel();
    }
    return row.label() + ": " + row.verdict() + what;
  }

  private static String remedy(Comparisons comparisons) {
    boolean forks = comparisons.rows().stream().anyMatch(row -> row.cell().set().isFromJmh());
    return comparisons.rows().stream()
        .filter(
            row ->
                row.is(Verdict.UNCLEAR)
                    && !row.lacksFigure()
                    && !row.sides().isScreened()
                    && row.comparison().isBlind())
        .mapToInt(row -> row.comparison().leastRuns(comparisons.rows().size()))
        .max()
        .stream()
        .mapToObj(
            runs ->
                "; measure both sides with "
                    + (forks ? runs + " forks (-f " + runs + ")" : "--reps " + runs))
        .findFirst()
        .orElse("");
  }
}
