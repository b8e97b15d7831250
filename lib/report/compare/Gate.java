package lib.report.compare;

import static java.util.stream.Collectors.joining;

import java.util.List;
import lib.cli.Cli;
import lib.report.model.JudgedPair;
import lib.report.model.Text;
import lib.report.model.Units;
import lib.stats.Comparison;

/** The answer of {@code --fail-on-regression}, and a line that gives the reason. */
public record Gate(Result result, String message) {
  /** Only a test that could have fired, and did not, is a pass. */
  public enum Result {
    PASSED,
    REGRESSED,
    UNDECIDED
  }

  /** Prints the reason, and returns the exit code, which is {@code otherwise} for a pass. */
  public int announce(int otherwise) {
    System.out.println(message);
    return switch (result) {
      case PASSED -> otherwise;
      case REGRESSED -> Cli.REGRESSION;
      case UNDECIDED -> otherwise == Cli.DONE ? Cli.BAD_USAGE : otherwise;
    };
  }

  public static Gate of(Comparisons comparisons) {
    List<JudgedPair> rows = comparisons.rows();
    if (rows.isEmpty()) {
      return undecided("no variant has a base that worked, and no --baseline was given");
    }
    List<JudgedPair> bad =
        rows.stream()
            .filter(row -> row.pair().isBroken() || row.is(Comparison.Verdict.SLOWER))
            .toList();
    if (!bad.isEmpty()) {
      return new Gate(
          Result.REGRESSED,
          "Gate failed:\n" + bad.stream().map(Gate::describe).collect(joining("\n")));
    }
    List<JudgedPair> blind = rows.stream().filter(row -> !row.comparison().decisive()).toList();
    if (!blind.isEmpty()) {
      return undecided(whyBlind(blind, rows.size()));
    }
    long unclear = rows.stream().filter(row -> row.is(Comparison.Verdict.UNCLEAR)).count();
    return new Gate(
        Result.PASSED,
        "Gate passed: no significant regression past %s in %s%s"
            .formatted(
                comparisons.threshold(),
                Units.counted(rows.size(), "cell"),
                unclear == 0 ? "." : ", of which " + unclear + " unclear."));
  }

  private static String describe(JudgedPair row) {
    String what =
        row.pair().isBroken()
            ? row.verdict()
                + " where "
                + row.pair().baseName()
                + " works: "
                + row.pair().cell().reason()
            : "slower, "
                + row.pair().figure().times(row.shift().ratio())
                + " of "
                + row.pair().baseName();
    return "  " + Text.oneLine(row.pair().label() + ": " + what);
  }

  private static String whyBlind(List<JudgedPair> blind, int compared) {
    return blind.stream()
        .filter(JudgedPair::lacksFigure)
        .findFirst()
        .map(row -> row.pair().label() + " has a figure that is missing or not above 0")
        .orElseGet(
            () ->
                "too few runs in %s for the test ever to fire; measure both sides with --reps %d"
                    .formatted(
                        Units.counted(blind.size(), "cell"), Comparison.leastRuns(compared)));
  }

  private static Gate undecided(String why) {
    return new Gate(Result.UNDECIDED, "Gate cannot pass: " + Text.oneLine(why) + ".");
  }
}
