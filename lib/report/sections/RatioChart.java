package lib.report.sections;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.Units;
import lib.results.Metrics;
import lib.stats.Shift;

/**
 * Rows against one implementation, on a logarithmic axis. Positions are percentages of the axis's
 * width, and a ratio of 1 is at 50.
 */
public record RatioChart(
    String title, List<Tick> ticks, List<MarkedRow> lines, List<Contender> shown) {
  private static final int MOST_SHOWN = 6;

  /** The ratios that the outer ticks may stand for. The inner ones are at their square roots. */
  private static final List<Double> REACHES = List.of(1.21, 2.25, 4.0, 16.0);

  /** The axis's length as a multiple of the distance between its outer ticks. */
  private static final double OVERHANG = 1.25;

  /** A ratio within so many percent of either end is written out there. */
  private static final double EDGE = 7;

  /** A label on the axis. */
  public record Tick(double at, String label) {}

  /** A row, with one of its cells. */
  public record MarkedRow(String title, CellRuns cell, List<Mark> marks) {}

  /**
   * A ratio and its interval.
   *
   * @param lane its height in the row, in percent
   * @param beyond the ratio in words if it is off the axis, or else empty
   * @param before how many others of its row are off the axis on its side
   */
  public record Mark(
      CellRuns cell,
      double at,
      double low,
      double high,
      long lane,
      String beyond,
      long before,
      boolean doubtful) {}

  /** Empty if the rows have no ratio. Tuned code is left out if there is no room for all. */
  static Optional<RatioChart> of(
      View view, List<CaseRow> rows, List<Contender> among, String where) {
    String base = view.base();
    List<Contender> all =
        among.stream()
            .filter(one -> rows.stream().anyMatch(row -> row.plainPair(one, base).isPresent()))
            .toList();
    boolean onlyStock = all.size() > MOST_SHOWN && !all.getFirst().isTuned();
    List<Contender> shown =
        all.stream()
            .filter(one -> !onlyStock || !one.isTuned())
            .limit(MOST_SHOWN)
            .sorted(View.COLUMNS)
            .toList();
    List<Pair> pairs =
        shown.stream()
            .flatMap(one -> rows.stream().flatMap(row -> row.plainPair(one, base).stream()))
            .toList();
    if (pairs.isEmpty() || view.model().isSuite()) {
      return Optional.empty();
    }
    double reach = reachFor(pairs);
    List<MarkedRow> lines = new ArrayList<>();
    for (CaseRow row : rows) {
      List<Mark> marks = new ArrayList<>();
      for (Contender one : shown) {
        long lane = Math.round(15 + 70 * (shown.indexOf(one) + 0.5) / shown.size());
        row.plainPair(one, base).ifPresent(pair -> marks.add(mark(pair, reach, lane, marks)));
      }
      String cpus = where.startsWith("on ") ? "" : ", " + Ranking.cpusOf(row.rankings());
      lines.add(new MarkedRow(row.title() + cpus, row.first(), marks));
    }
    lines.removeIf(line -> line.marks.isEmpty());
    boolean speeds = pairs.stream().allMatch(pair -> Metrics.isSpeed(pair.figure()));
    String title =
        (speeds ? "Speed against " : "Against ")
            + pairs.getFirst().base().contender().title()
            + ", "
            + where;
    return Optional.of(new RatioChart(title, ticks(reach, speeds), lines, shown));
  }

  private static double reachFor(List<Pair> pairs) {
    double widest =
        pairs.stream()
            .map(Pair::shift)
            .flatMapToDouble(shift -> DoubleStream.of(shift.ratio(), shift.low(), shift.high()))
            .map(ratio -> Math.abs(Math.log(ratio)))
            .filter(Double::isFinite)
            .max()
            .orElse(0);
    return REACHES.stream()
        .filter(reach -> place(Math.exp(-widest), reach) > EDGE)
        .findFirst()
        .orElse(REACHES.getLast());
  }

  private static List<Tick> ticks(double reach, boolean speeds) {
    List<Tick> ticks = new ArrayList<>(List.of(new Tick(50, "same")));
    for (double ratio : List.of(Math.sqrt(reach), reach)) {
      String times =
          new DecimalFormat("0.##× ", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(ratio);
      ticks.addFirst(new Tick(place(1 / ratio, reach), times + (speeds ? "slower" : "worse")));
      ticks.add(new Tick(place(ratio, reach), times + (speeds ? "faster" : "better")));
    }
    return ticks;
  }

  private static Mark mark(Pair pair, double reach, long lane, List<Mark> earlier) {
    Shift shift = pair.shift();
    double exact = place(shift.ratio(), reach);
    double at = Math.abs(exact - 50) < 50 - EDGE ? exact : 100 * Math.rint(exact / 100);
    String lead =
        Units.rounded(Math.max(shift.ratio(), 1 / shift.ratio()))
            + "×"
            + ReportTable.markFor(pair.doubts());
    double low = shift.isTested() ? place(shift.low(), reach) : at;
    double high = shift.isTested() ? place(shift.high(), reach) : at;
    long before = earlier.stream().filter(other -> other.at == at).count();
    String beyond = at > 0 && at < 100 ? "" : lead;
    return new Mark(pair.cell(), at, low, high, lane, beyond, before, !pair.doubts().isEmpty());
  }

  private static double place(double ratio, double reach) {
    double percent = 50 + 50 * Math.log(ratio) / (OVERHANG * Math.log(reach));
    return Math.round(10 * Math.clamp(percent, 0, 100)) / 10.0;
  }
}
