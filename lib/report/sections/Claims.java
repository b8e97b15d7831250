package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.MeanRatio;
import lib.report.model.Measure;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.stats.Comparison;
import lib.stats.Mean;
import lib.stats.Shift;

/** Sentences that compare two named things, and say how sure they are. */
public final class Claims {
  private Claims() {}

  /** Such as {@code go is 2.9× as fast as virtual (2.5–5.7).} The larger one is the subject. */
  public static String sentence(Pair pair) {
    return sentence(pair, true);
  }

  /** A sentence about a change, with the judged cell as its subject. */
  static String ofChange(Pair pair) {
    return "In "
        + pair.ofCase().name()
        + ", "
        + sentence(pair, false).replaceFirst("^The ", "the ");
  }

  private static String sentence(Pair pair, boolean largerFirst) {
    Shift shift = pair.shift();
    var ratio =
        new Ratio(
            pair.cell().implementation().label(),
            pair.baseLabel(),
            pair.figure(),
            shift.ratio(),
            shift.low(),
            shift.high());
    if (pair.isBroken()) {
      return "%s is %s where %s works."
          .formatted(ratio.one, pair.verdict().replace("deadlock", "deadlocked"), ratio.other);
    }
    if (!Double.isFinite(Math.log(shift.ratio())) || pair.figure() == CommonMeasure.OUTCOME) {
      return "The %s is %s for %s, and %s for %s."
          .formatted(
              pair.figure().title(),
              figureOf(pair, pair.cell()),
              ratio.one,
              figureOf(pair, pair.base()),
              ratio.other);
    }
    String mark = ReportTable.markFor(pair.doubts());
    if (pair.differs()) {
      Ratio told =
          largerFirst && pair.figure().multiple(shift.ratio()) < 1 ? ratio.reversed() : ratio;
      return told.claim(mark) + told.interval("") + ".";
    }
    return ratio.claim(mark) + ratio.interval("") + ": " + verdict(pair) + ".";
  }

  private static String figureOf(Pair pair, CellRuns side) {
    return pair.figure().format(side.median(pair.figure()));
  }

  private static String verdict(Pair pair) {
    if (pair.isCold()) {
      return "not judged, since a JVM had no warm-up";
    } else if (pair.is(Comparison.Verdict.SAME)) {
      return "the same";
    }
    return pair.shift().isTested() ? "too close to call" : "too few runs to call";
  }

  /** The mean over several cases, and the clearest case for each side. */
  static String sentence(MeanRatio ratios) {
    if (ratios.pairs().size() == 1) {
      return sentence(ratios.pairs().getFirst());
    }
    Ratio mean = meanOf(ratios);
    String cases = Units.counted(ratios.mean().cases(), "case");
    Optional<Pair> won = clearest(ratios, Comparison.Verdict.FASTER);
    Optional<Pair> lost = clearest(ratios, Comparison.Verdict.SLOWER);
    if (!ratios.mean().differs()) {
      String each =
          Stream.of(won, lost)
              .flatMap(Optional::stream)
              .map(Claims::win)
              .collect(joining(", and "));
      return "%s and %s are too close to call over %s%s."
          .formatted(mean.one, mean.other, cases, each.isEmpty() ? "" : ": " + each);
    }
    boolean ahead = mean.ratio > 1;
    return mean.upright().claim(markOf(ratios))
        + mean.upright().interval("mean of " + cases)
        + (ahead ? won : lost)
            .map(pair -> ", and " + margin(pair) + " in " + pair.ofCase().name())
            .orElse("")
        + (ahead ? lost : won).map(pair -> ", but " + win(pair)).orElse("")
        + ".";
  }

  /** A shorter sentence, to follow one about the same base: the mean and its clearest exception. */
  static String afterthought(MeanRatio ratios) {
    if (ratios.pairs().size() == 1) {
      return sentence(ratios.pairs().getFirst());
    }
    Ratio mean = meanOf(ratios);
    String interval = mean.interval(Units.counted(ratios.mean().cases(), "case"));
    if (!ratios.mean().differs()) {
      return mean.one + " is too close to call" + interval + ".";
    }
    Optional<Pair> exception =
        clearest(ratios, mean.ratio > 1 ? Comparison.Verdict.SLOWER : Comparison.Verdict.FASTER);
    return mean.multiple(markOf(ratios))
        + interval
        + exception
            .map(pair -> (mean.ratio > 1 ? ", but loses " : ", but wins ") + pair.ofCase().name())
            .orElse("")
        + ".";
  }

  /** The pair that best shows what the mean says. */
  static Optional<Pair> namedIn(MeanRatio ratios) {
    Optional<Pair> won = clearest(ratios, Comparison.Verdict.FASTER);
    Optional<Pair> lost = clearest(ratios, Comparison.Verdict.SLOWER);
    return ratios.mean().ratio() > 1 ? won.or(() -> lost) : lost.or(() -> won);
  }

  private static Ratio meanOf(MeanRatio ratios) {
    Pair any = ratios.pairs().getFirst();
    Mean mean = ratios.mean();
    return new Ratio(
        any.cell().implementation().label(),
        any.baseName(),
        any.figure(),
        mean.ratio(),
        mean.low(),
        mean.high());
  }

  private static String markOf(MeanRatio ratios) {
    return ratios.isDoubtful() ? ReportTable.DOUBT : "";
  }

  /** The pair with this verdict and the largest difference, preferring one without doubts. */
  private static Optional<Pair> clearest(MeanRatio ratios, Comparison.Verdict verdict) {
    List<Pair> pairs =
        verdict == Comparison.Verdict.FASTER ? ratios.pairs().reversed() : ratios.pairs();
    return pairs.stream()
        .filter(pair -> pair.is(verdict) && Double.isFinite(Math.log(pair.shift().ratio())))
        .min(Comparator.comparing(pair -> !pair.doubts().isEmpty()));
  }

  private static String win(Pair pair) {
    String winner =
        pair.shift().ratio() > 1 ? pair.cell().implementation().label() : pair.baseLabel();
    return winner + " wins " + pair.ofCase().name() + " by " + lead(pair);
  }

  /** How many times better the better side is, such as {@code 2.9×}. */
  static String lead(Pair pair) {
    double times = Math.max(pair.shift().ratio(), 1 / pair.shift().ratio());
    return Units.rounded(times) + "×" + ReportTable.markFor(pair.doubts());
  }

  private static String margin(Pair pair) {
    double times = Math.max(pair.shift().ratio(), 1 / pair.shift().ratio());
    return Units.rounded(pair.figure().multiple(times)) + "×" + ReportTable.markFor(pair.doubts());
  }

  /** How many times better one is than the other. */
  private record Ratio(
      String one, String other, Measure figure, double ratio, double low, double high) {
    Ratio upright() {
      return ratio >= 1 ? this : reversed();
    }

    Ratio reversed() {
      return new Ratio(other, one, figure, 1 / ratio, 1 / high, 1 / low);
    }

    String multiple(String mark) {
      String times = Units.rounded(figure.multiple(ratio)) + "×" + mark;
      return one
          + (figure == CommonMeasure.RATE
              ? " is " + times + " as fast"
              : " has " + times + " the " + figure.noun());
    }

    String claim(String mark) {
      return multiple(mark) + (figure == CommonMeasure.RATE ? " as " : " of ") + other;
    }

    String interval(String more) {
      double[] ends = DoubleStream.of(low, high).map(figure::multiple).sorted().toArray();
      String span =
          Double.isNaN(low + high) ? "" : Units.rounded(ends[0]) + "–" + Units.rounded(ends[1]);
      String all = Stream.of(span, more).filter(text -> !text.isEmpty()).collect(joining(", "));
      return all.isEmpty() ? "" : " (" + all + ")";
    }
  }
}
