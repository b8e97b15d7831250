package lib.report.write.page;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;
import lib.report.model.Text;
import lib.report.sections.RatioChart;
import org.apache.commons.lang3.StringUtils;

/** {@code chart.svg}: the chart for {@code summary.md}, which can run no script. */
public final class Svg {
  public static final String SIGN = "<!-- Handoff's chart -->";

  private static final int LEFT = 330;
  private static final int WIDTH = 560;
  private static final int TOP = 74;
  private static final int ROW = 26;

  /** More letters would run into the chart. */
  private static final int LONGEST_LABEL = 50;

  private Svg() {}

  /** A text or a mark, at its place in pixels. */
  public record Placed(double x, double y, String text) {}

  /** A ratio with its interval, or its text if it is off the axis. */
  public record Dot(Series series, Placed place, double low, double high, boolean doubtful) {}

  public static String render(ReportModel model, RatioChart chart) throws IOException {
    List<Placed> labels = new ArrayList<>();
    List<Dot> dots = new ArrayList<>();
    for (RatioChart.MarkedRow line : chart.lines()) {
      List<RatioChart.Mark> marks =
          line.marks().stream()
              .filter(mark -> chart.shown().contains(mark.implementation()))
              .toList();
      if (!marks.isEmpty()) {
        double top = TOP + ROW * labels.size();
        String words = Text.oneLine(line.row().words());
        labels.add(new Placed(12, top, StringUtils.abbreviateMiddle(words, "…", LONGEST_LABEL)));
        dots.addAll(dots(model, chart, marks, top));
      }
    }
    List<Dot> keys = new ArrayList<>();
    double x = 18;
    for (Implementation one : chart.shown()) {
      keys.add(
          new Dot(
              Series.of(model, one), new Placed(x, 42, Text.oneLine(one.label())), x, x, false));
      x += 30 + 7 * one.label().length();
    }
    boolean doubts = dots.stream().anyMatch(Dot::doubtful);
    String hollow = doubts ? " A hollow mark is too unsure to quote." : "";
    List<Placed> ticks =
        chart.ticks().stream().map(tick -> new Placed(xOf(tick.at()), TOP, tick.label())).toList();
    return Page.fill(
        "report/chart.svg",
        Map.of(
            "title", Text.oneLine(chart.title()),
            "legend", "A line is the 95% interval." + hollow,
            "bottom", TOP + ROW * labels.size(),
            "keys", keys,
            "ticks", ticks,
            "labels", labels,
            "dots", dots));
  }

  /**
   * Each implementation has its own height in the row. Ratios off the axis are text at its ends.
   */
  private static List<Dot> dots(
      ReportModel model, RatioChart chart, List<RatioChart.Mark> marks, double top) {
    List<Dot> dots = new ArrayList<>();
    int left = 0;
    int right = 0;
    for (RatioChart.Mark mark : marks) {
      double lane = chart.shown().indexOf(mark.implementation()) + 0.5;
      double y = top + 4 + (ROW - 8) * lane / chart.shown().size();
      Placed place = new Placed(xOf(mark.at()), Math.round(y), "");
      if (!mark.beyond().isEmpty()) {
        place =
            mark.at() < 50
                ? new Placed(LEFT + 22 + 48 * left++, top + ROW / 2.0, "◂" + mark.beyond())
                : new Placed(
                    LEFT + WIDTH - 22 - 48 * right++, top + ROW / 2.0, mark.beyond() + "▸");
      }
      dots.add(
          new Dot(
              Series.of(model, mark.implementation()),
              place,
              xOf(mark.low()),
              xOf(mark.high()),
              mark.doubtful()));
    }
    return dots;
  }

  private static double xOf(double percent) {
    return Math.round(LEFT + WIDTH * percent / 100);
  }
}
