package lib.report.sections;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.Pair;
import lib.stats.Shift;

/**
 * Every case against one implementation, on a logarithmic axis. Positions are percentages of the
 * axis's width, and a ratio of 1 is at 50.
 *
 * @param lines one for each row of the view that has a ratio
 */
public record RatioChart(
    String title, List<Tick> ticks, List<MarkedRow> lines, List<Implementation> shown) {
  /** The ratios that the outer ticks may stand for. The inner ones are at their square roots. */
  private static final List<Double> REACHES = List.of(1.21, 2.25, 4.0, 16.0);

  /** The axis's length as a multiple of the distance between its outer ticks. */
  private static final double OVERHANG = 1.25;

  /** A label on the axis. */
  public record Tick(double at, String label) {}

  /** A row's marks, for all implementations and not only those that are shown. */
  public record MarkedRow(CaseRow row, List<Mark> marks) {}

  /**
   * A ratio and its interval.
   *
   * @param beyond the ratio in words if it is off the axis, or else empty
   */
  public record Mark(
      Implementation implementation,
      double at,
      double low,
      double high,
      String beyond,
      boolean doubtful) {}

  public static RatioChart of(View view) {
    String base = view.base();
    List<Implementation> others = view.others();
    Map<CaseRow, List<Pair>> pairs = new LinkedHashMap<>();
    for (CaseRow row : view.model().isSuite() ? List.<CaseRow>of() : view.rows()) {
      pairs.put(row, others.stream().flatMap(one -> row.pair(one, base).stream()).toList());
    }
    pairs.values().removeIf(List::isEmpty);
    List<Pair> all = pairs.values().stream().flatMap(List::stream).toList();
    Set<Implementation> compared =
        all.stream().map(pair -> pair.cell().implementation()).collect(Collectors.toSet());
    List<Implementation> marked = others.stream().filter(compared::contains).toList();
    List<Implementation> shown =
        marked.size() <= Shortlist.MOST_IN_A_CHART
            ? marked
            : marked.subList(0, Shortlist.IN_A_CROWDED_CHART);
    double reach =
        reachFor(all.stream().filter(pair -> shown.contains(pair.cell().implementation())));

    List<MarkedRow> lines = new ArrayList<>();
    pairs.forEach(
        (row, own) ->
            lines.add(new MarkedRow(row, own.stream().map(pair -> mark(pair, reach)).toList())));
    boolean speeds = pairs.keySet().stream().allMatch(row -> row.measure() == CommonMeasure.RATE);
    String title = ((speeds ? "Speed against " : "Against ") + base + " " + view.where()).strip();
    return new RatioChart(
        title, ticks(reach, speeds), lines, shown.stream().sorted(Overview.COLUMN_ORDER).toList());
  }

  private static double reachFor(Stream<Pair> pairs) {
    double widest =
        pairs
            .map(Pair::shift)
            .flatMapToDouble(shift -> DoubleStream.of(shift.ratio(), shift.low(), shift.high()))
            .map(ratio -> Math.abs(Math.log(ratio)))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    return REACHES.stream()
        .filter(reach -> widest <= OVERHANG * Math.log(reach))
        .findFirst()
        .orElse(REACHES.getLast());
  }

  private static List<Tick> ticks(double reach, boolean speeds) {
    List<Tick> ticks = new ArrayList<>(List.of(new Tick(50, "same")));
    for (double ratio : List.of(Math.sqrt(reach), reach)) {
      String times =
          BigDecimal.valueOf(Math.round(ratio * 100), 2).stripTrailingZeros().toPlainString()
              + "× ";
      ticks.addFirst(new Tick(place(1 / ratio, reach), times + (speeds ? "slower" : "worse")));
      ticks.add(new Tick(place(ratio, reach), times + (speeds ? "faster" : "better")));
    }
    return ticks;
  }

  private static Mark mark(Pair pair, double reach) {
    Shift shift = pair.shift();
    double at = place(shift.ratio(), reach);
    String beyond = at > 0 && at < 100 ? "" : Claims.lead(pair);
    return new Mark(
        pair.cell().implementation(),
        at,
        shift.isTested() ? place(shift.low(), reach) : at,
        shift.isTested() ? place(shift.high(), reach) : at,
        beyond,
        !pair.doubts().isEmpty());
  }

  private static double place(double ratio, double reach) {
    double percent = 50 + 50 * Math.log(ratio) / (OVERHANG * Math.log(reach));
    return Math.round(10 * Math.clamp(percent, 0, 100)) / 10.0;
  }
}
