package lib.report.sections;

import java.util.List;
import java.util.Optional;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.results.Metrics;
import lib.stats.Comparison;
import lib.stats.Shift;

/** Sentences that name both sides, and say how sure they are. */
public final class Claims {
  /** A ratio within this factor of the quotient of its figures reads the same at two digits. */
  private static final double UNNOTICED = 1.02;

  private Claims() {}

  /** Such as {@code Go ran 3.1–7.0× as fast as virtual threads}. The pairs have the same sides. */
  static String of(List<Pair> pairs) {
    return multiple(pairs) + (pairs.stream().noneMatch(Pair::differs) ? ", " + verdict(pairs) : "");
  }

  static String multiple(List<Pair> pairs) {
    Pair any = pairs.getFirst();
    return claim(
        any,
        any.cell().contender().title(),
        Figures.of(pairs).marked(),
        any.base().contender().title());
  }

  private static String claim(Pair pair, String one, String times, String other) {
    return pair.figure().equals(Metrics.RATE)
        ? "%s ran %s as fast as %s".formatted(one, times, other)
        : "%s had %s the %s of %s".formatted(one, times, Units.noun(pair.figure()), other);
  }

  /** A change, in the names and numbers of the table of changes. */
  static String ofChange(Pair pair) {
    String one = pair.cell().contender().label();
    String start = "In " + pair.ofCase().nameWithCpus(pair.cell()) + ", ";
    if (pair.isBroken()) {
      return start
          + "%s ended as %s where %s works.".formatted(one, pair.verdict(), pair.baseLabel());
    } else if (!Double.isFinite(Math.log(pair.shift().ratio()))) {
      String ofBase = pair.figureOf(pair.base()) + " for " + pair.baseLabel();
      String title = pair.figure().title();
      return start
          + "the %s was %s for %s, and %s."
              .formatted(title, pair.figureOf(pair.cell()), one, ofBase);
    }
    String times =
        Units.times(pair.multiple(pair.shift().ratio())) + ReportTable.markFor(pair.doubts());
    return start
        + claim(pair, one, times, pair.baseLabel())
        + (pair.differs() ? "" : ", " + verdict(List.of(pair)))
        + ".";
  }

  private static String verdict(List<Pair> pairs) {
    if (pairs.stream().anyMatch(Pair::isCold)) {
      return "with no verdict, as a JVM had no warm-up";
    } else if (pairs.stream().allMatch(pair -> pair.is(Comparison.Verdict.SAME))) {
      return "which counts as the same";
    }
    return pairs.stream().allMatch(pair -> pair.shift().isTested())
        ? "which is too close to call"
        : "on too few runs to call";
  }

  /** Such as {@code ≈1.1×†}. */
  static String times(Pair pair) {
    return Figures.of(List.of(pair)).marked();
  }

  /** Such as {@code 2.5–5.7}, or empty if there is no interval. */
  static String interval(Pair pair) {
    Shift shift = pair.shift();
    List<String> ends = ends(pair.multiple(shift.low()), pair.multiple(shift.high()));
    return shift.isTested() ? String.join("–", ends) : "";
  }

  static List<String> ends(double one, double other) {
    return List.of(Units.rounded(Math.min(one, other)), Units.rounded(Math.max(one, other)));
  }

  /** The note for a table with this ratio, if a reader who divides would get another. */
  static Optional<String> ifPaired(Pair pair) {
    double quotient = pair.sampleOf(pair.cell()).median() / pair.sampleOf(pair.base()).median();
    boolean differs =
        Math.abs(Math.log(quotient / pair.multiple(pair.shift().ratio()))) > Math.log(UNNOTICED);
    String how =
        pair.shift().paired()
            ? "paired: each is taken between runs that met the same noise"
            : "taken between single runs";
    return Optional.of(
            "Ratios are " + how + ", and so can differ from the quotient of two figures.")
        .filter(_ -> differs);
  }
}
