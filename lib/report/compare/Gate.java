package lib.report.compare;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import lib.cli.Cli;
import lib.report.model.JudgedPair;
import lib.report.model.Text;
import lib.report.model.Units;
import lib.stats.Comparison;

/**
 * The answer of {@code --fail-on-regression}.
 *
 * @param cells a line for each that failed or was not judged
 */
public record Gate(Result result, String verdict, List<String> cells) {
  /** Only a test that could have fired, and did not, is a pass. */
  public enum Result {
    PASSED,
    REGRESSED,
    UNDECIDED
  }

  public String message() {
    return verdict + cells.stream().map(line -> "\n  " + Text.oneLine(line)).collect(joining());
  }

  /** Prints the reason, and returns the exit code, which is {@code otherwise} for a pass. */
  public int announce(int otherwise) {
    System.out.println(message());
    return switch (result) {
      case PASSED -> otherwise;
      case REGRESSED -> Cli.REGRESSION;
      case UNDECIDED -> otherwise == Cli.DONE ? Cli.BAD_USAGE : otherwise;
    };
  }

  /** A verdict on some shards would be corrected for too few pairs, and blind to the rest. */
  public Gate unlessLacking(List<String> gaps) {
    return gaps.isEmpty() ? this : undecided(String.join(", and ", gaps), cells);
  }

  public static Gate of(Comparisons comparisons, boolean failOnUnclear) {
    List<JudgedPair> rows =
        comparisons.rows().stream().filter(row -> !row.pair().isCold()).toList();
    List<String> cells = new ArrayList<>();
    rows.stream()
        .filter(
            row ->
                row.pair().isBroken()
                    || row.is(Comparison.Verdict.SLOWER)
                    || (failOnUnclear && row.is(Comparison.Verdict.UNCLEAR)))
        .forEach(row -> cells.add(describe(row)));
    comparisons.unjudged().stream().filter(Unjudged::deleted).forEach(one -> cells.add(one.text()));
    int failed = cells.size();
    comparisons.unjudged().stream()
        .filter(one -> !one.deleted())
        .forEach(one -> cells.add("not judged: " + one.text()));
    if (failed > 0) {
      return new Gate(
          Result.REGRESSED, "Gate failed in " + Units.counted(failed, "cell") + ".", cells);
    }
    if (rows.isEmpty()) {
      return undecided(
          comparisons.rows().isEmpty()
              ? "no variant has a base that worked, and no --baseline was given"
              : "nothing was warmed up, so nothing is judged; measure with --profile quick",
          cells);
    }
    if (failOnUnclear && rows.size() < comparisons.rows().size()) {
      return new Gate(Result.REGRESSED, "Gate failed: not every pair was judged.", cells);
    }
    List<JudgedPair> blind = rows.stream().filter(row -> !row.comparison().decisive()).toList();
    if (!blind.isEmpty()) {
      blind.forEach(row -> cells.add("not judged: " + row.pair().label()));
      return undecided(whyBlind(blind, rows.size()), cells);
    }
    return new Gate(Result.PASSED, passed(rows, comparisons.threshold()), cells);
  }

  private static String passed(List<JudgedPair> rows, String threshold) {
    long unclear = rows.stream().filter(row -> row.is(Comparison.Verdict.UNCLEAR)).count();
    // Someone who names their old build as the variant would otherwise read a slowdown as a pass.
    String side =
        rows.stream()
            .filter(
                row ->
                    row.is(Comparison.Verdict.FASTER)
                        && row.pair().cell().contender().base().isPresent())
            .map(
                row ->
                    " The side that is judged is the variant, and "
                        + Text.oneLine(row.cell().impl())
                        + " is the better one.")
            .findFirst()
            .orElse("");
    return "Gate passed: no significant regression past %s in %s%s%s"
        .formatted(
            threshold,
            Units.counted(rows.size(), "cell"),
            unclear == 0 ? "." : ", of which " + unclear + " unclear.",
            side);
  }

  private static String describe(JudgedPair row) {
    String what =
        row.pair().isBroken()
            ? row.verdict()
                + " where "
                + row.pair().baseName()
                + " works: "
                + row.pair().cell().reason()
            : row.verdict()
                + ", "
                + row.pair().figure().times(row.shift().ratio())
                + " of "
                + row.pair().baseName();
    return row.pair().label() + ": " + what;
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

  private static Gate undecided(String why, List<String> cells) {
    return new Gate(Result.UNDECIDED, "Gate cannot pass: " + Text.oneLine(why) + ".", cells);
  }
}
