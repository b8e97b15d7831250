package lib.report.model;

import java.util.List;
import java.util.stream.IntStream;
import lib.results.Cell;
import lib.results.Status;
import lib.stats.Comparison;
import lib.stats.Sample;
import lib.stats.Shift;

/** A pair with its ratio, interval and verdict. */
public record JudgedPair(Pair pair, Comparison comparison) {
  /** Every ratio, interval and verdict of two cells comes from here. The order is kept. */
  public static List<JudgedPair> together(List<Pair> pairs, double thresholdPct) {
    List<Comparison> judged =
        Comparison.of(pairs.stream().map(JudgedPair::shiftOf).toList(), thresholdPct);
    return IntStream.range(0, pairs.size())
        .mapToObj(i -> new JudgedPair(pairs.get(i), judged.get(i)))
        .toList();
  }

  private static Shift shiftOf(Pair pair) {
    Sample changed = pair.isBroken() ? Sample.of() : pair.cell().sample(pair.figure());
    Sample base = pair.base().sample(pair.figure());
    // A median alone has a ratio, and no test.
    return pair.isCold()
        ? Shift.of(Sample.of(changed.median()), Sample.of(base.median()), pair.figure().better())
        : Shift.of(changed, base, pair.figure().better());
  }

  public Cell cell() {
    return pair.cell().cell();
  }

  public Shift shift() {
    return comparison.shift();
  }

  /** The status, for a cell that does not work where its base does. */
  public String verdict() {
    if (pair.isCold()) {
      return "cold";
    }
    return pair.isBroken() ? pair.cell().status() : comparison.verdict().toString();
  }

  public boolean is(Comparison.Verdict wanted) {
    return !pair.isBroken() && !pair.isCold() && comparison.verdict() == wanted;
  }

  /** Whether it has runs but no ratio, as when memory did not grow. */
  public boolean lacksFigure() {
    return pair.cell().is(Status.OK) && Double.isNaN(shift().ratio());
  }
}
