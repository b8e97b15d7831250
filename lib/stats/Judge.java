package lib.stats;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import lib.results.Better;
import lib.results.Figure;

/**
 * Computes the ratio and verdict of each pair of cells, for stopping, standings, tables and the
 * gate. The pairs given at construction get Holm's correction together. Any other is judged alone.
 */
public final class Judge {
  private final double thresholdPct;
  private final boolean toStop;
  private final Map<Sides, Ruling> rulings = new ConcurrentHashMap<>();

  /** A cell, and the one that it is compared with. */
  public record Sides(Entrant cell, Entrant base) {
    public boolean isScreened() {
      return cell.isScreened() || base.isScreened();
    }
  }

  /** A verdict, and the figure that it is about. */
  public record Ruling(Figure figure, Comparison comparison, Comparison.Verdict verdict) {
    public Shift shift() {
      return comparison.shift();
    }
  }

  private record Weighed(Figure figure, Shift shift) {}

  /** {@code unseen} counts the pairs that belong with these, but are in other shards. */
  public static Judge of(double thresholdPct, List<Sides> together, int unseen) {
    return new Judge(thresholdPct, together, unseen, false);
  }

  /** A judge for stopping early, which needs stronger evidence. */
  public static Judge toStop(double thresholdPct, List<Sides> together, int unseen) {
    return new Judge(thresholdPct, together, unseen, true);
  }

  private Judge(double thresholdPct, List<Sides> together, int unseen, boolean toStop) {
    this.thresholdPct = thresholdPct;
    this.toStop = toStop;
    rule(together, unseen, true);
  }

  public double thresholdPct() {
    return thresholdPct;
  }

  public Ruling compare(Entrant cell, Entrant base) {
    var pair = new Sides(cell, base);
    if (!rulings.containsKey(pair)) {
      rule(List.of(pair), 0, false);
    }
    return Objects.requireNonNull(rulings.get(pair));
  }

  /** With {@code mirrored}, also stores each ruling for the reversed pair. */
  private void rule(List<Sides> pairs, int unseen, boolean mirrored) {
    List<Weighed> weighed = pairs.stream().map(this::weigh).toList();
    List<Comparison> verdicts =
        Comparison.of(weighed.stream().map(Weighed::shift).toList(), thresholdPct, unseen);
    Optional<Screen> screen =
        Optional.of(pairs)
            .filter(all -> all.stream().anyMatch(Sides::isScreened))
            .map(all -> new Screen(all, thresholdPct));
    for (int i = 0; i < pairs.size(); i++) {
      Sides pair = pairs.get(i);
      Figure figure = weighed.get(i).figure();
      Comparison found = verdicts.get(i);
      Optional<Comparison.Verdict> instead =
          pair.isScreened()
              ? screen
                  .filter(looks -> !looks.isAlarming(pair))
                  .map(_ -> Comparison.Verdict.SCREENED)
              : Optional.of(Comparison.Verdict.INCOMPARABLE)
                  .filter(_ -> Counters.differ(pair, found));
      rulings.put(pair, new Ruling(figure, found, instead.orElse(found.verdict())));
      if (mirrored) {
        rulings.put(
            new Sides(/* cell= */ pair.base, /* base= */ pair.cell),
            new Ruling(figure, found.reversed(), instead.orElse(found.reversed().verdict())));
      }
    }
  }

  /**
   * Chooses the figure to judge by. Failures come first: the latency of failing work is
   * meaningless.
   */
  private Weighed weigh(Sides pair) {
    Entrant.Criterion criterion = pair.cell.criterion();
    if (criterion.hazard()) {
      return weigh(pair, Figure.OUTCOME, Better.LOWER);
    }
    Weighed byFigure =
        pair.cell.hasOnlyHeapFigure() || pair.base.hasOnlyHeapFigure()
            ? weigh(pair, Figure.HEAP_BYTES_PER_TASK, Better.LOWER)
            : weigh(pair, criterion.figure(), criterion.better());
    Weighed byFailures = weigh(pair, Figure.FAILURES, Better.LOWER);
    if (Double.isNaN(byFailures.shift.ratio())) {
      return byFigure;
    }
    boolean many =
        Math.max(
                pair.cell.sample(Figure.FAILURES).median(),
                pair.base.sample(Figure.FAILURES).median())
            > Load.MOST_FAILED_PCT;
    // Fewer failures do not excuse a figure that is clearly worse.
    return isWorse(byFailures) || (many && !isWorse(byFigure)) ? byFailures : byFigure;
  }

  private Weighed weigh(Sides pair, Figure figure, Better better) {
    boolean comparable = pair.cell.isShownBy(figure) && pair.base.isShownBy(figure);
    Sample cell = comparable ? pair.cell.sample(figure) : Sample.of();
    Shift shift = Shift.of(cell, pair.base.sample(figure), better, toStop);
    return new Weighed(
        figure,
        pair.cell.isCold() || pair.base.isCold() || pair.isScreened() ? shift.untested() : shift);
  }

  private boolean isWorse(Weighed weighed) {
    return Comparison.of(List.of(weighed.shift), thresholdPct).getFirst().verdict()
        == Comparison.Verdict.SLOWER;
  }
}
