package lib.report.write.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;
import tech.tablesaw.plotly.traces.ScatterTrace;
import tech.tablesaw.plotly.traces.Trace;

/** Builds jsplot's figures. */
final class Plots {
  /** More digits than a pixel can show only make the page larger. */
  private static final MathContext DIGITS = new MathContext(4);

  private Plots() {}

  /** How the page draws a trace. */
  enum Role {
    MEDIANS,
    RUNS,
    CURVE,
    MARK
  }

  /** A point with the words shown on pointing at it. */
  record Point(double x, double y, String text) {
    /** Breaks the line between its neighbours. */
    static final Point GAP = new Point(Double.NaN, Double.NaN, "");

    Point transposed() {
      return new Point(y, x, text);
    }
  }

  static Trace trace(
      ReportModel model, Implementation implementation, Role role, List<Point> points) {
    double[] x = points.stream().mapToDouble(point -> rounded(point.x())).toArray();
    double[] y = points.stream().mapToDouble(point -> rounded(point.y())).toArray();
    var trace = ScatterTrace.builder(x, y).name(model.indexOf(implementation) + " " + role);
    if (role != Role.RUNS) {
      trace.text(points.stream().map(Point::text).toArray(String[]::new));
    }
    return trace.build();
  }

  /**
   * A figure as a JavaScript function. jsplot writes a script element that draws at once, and the
   * page calls its body with stand-ins instead, to get the data and style it.
   */
  static String figure(Axis x, Axis y, List<Trace> traces) {
    var figure =
        new Figure(Layout.builder().xAxis(x).yAxis(y).build(), traces.toArray(Trace[]::new));
    String body = figure.asJavascript("chart").replace("<script>", "").replace("</script>", "");
    return "(document, Plotly) => {" + body + "}";
  }

  static Axis axis(String title) {
    return Axis.builder().title(title).type(Axis.Type.LINEAR).build();
  }

  private static double rounded(double value) {
    return Double.isFinite(value) ? BigDecimal.valueOf(value).round(DIGITS).doubleValue() : value;
  }
}
