package lib.report.write.page;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import lib.report.model.Units;
import lib.results.Metric;
import tech.tablesaw.plotly.components.Axis;
import tech.tablesaw.plotly.components.Config;
import tech.tablesaw.plotly.components.Figure;
import tech.tablesaw.plotly.components.Layout;
import tech.tablesaw.plotly.components.Line;
import tech.tablesaw.plotly.components.Margin;
import tech.tablesaw.plotly.components.Marker;
import tech.tablesaw.plotly.components.TickSettings;
import tech.tablesaw.plotly.traces.ScatterTrace;
import tech.tablesaw.plotly.traces.ScatterTrace.Mode;
import tech.tablesaw.plotly.traces.Trace;

/** Builds one of jsplot's figures. A trace is named by its series' index, for the page's filter. */
final class Plot {
  /** More digits than a pixel can show only make the page larger. */
  private static final MathContext DIGITS = new MathContext(4);

  /** Values that span more than this factor get a logarithmic axis. */
  private static final double WIDEST_LINEAR = 30;

  private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\d .]");

  private final Metric metric;
  private final Supplier<Axis> along;
  private final List<Trace> traces = new ArrayList<>();
  private final Set<Series> series = new LinkedHashSet<>();
  private final DoubleSummaryStatistics values = new DoubleSummaryStatistics();

  /** A point, with the words that are shown on pointing at it. */
  record Point(double x, double y, String text) {
    /** Breaks the line between its neighbours. */
    static final Point BREAK = new Point(Double.NaN, Double.NaN, "");
  }

  Plot(Metric metric, Supplier<Axis> along) {
    this.metric = metric;
    this.along = along;
  }

  Set<Series> series() {
    return series;
  }

  Point point(double x, double y) {
    return new Point(x, y, Units.of(metric, y));
  }

  void line(Series of, List<Point> points, int markSize) {
    var line =
        Line.builder()
            .color(of.colour())
            .width(1.5)
            .dash(of.isDashed() ? Line.Dash.DASH : Line.Dash.SOLID);
    var marker =
        Marker.builder().color(of.colour()).size(markSize).symbol(Series.SYMBOLS.get(of.shape()));
    add(of, points, it -> it.mode(Mode.LINE_AND_MARKERS).line(line.build()).marker(marker.build()));
  }

  /** Faint dots, joined by a bar where no {@link Point#BREAK} parts them. */
  void spread(Series of, List<Point> points) {
    Line bar = Line.builder().color(of.colour()).width(3).build();
    add(of, points, it -> it.mode(Mode.LINE_AND_MARKERS).opacity(0.4).line(bar));
  }

  void rings(Series of, List<Point> points) {
    var marker =
        Marker.builder()
            .color("rgba(0,0,0,0)")
            .size(21)
            .line(Line.builder().color(of.colour()).width(2).build());
    add(of, points, trace -> trace.mode(Mode.MARKERS).marker(marker.build()));
  }

  /** A dotted line across, such as a target. */
  void rule(double y, double from, double to) {
    values.accept(y);
    Line dotted = Line.builder().color("#8c8c8c").dash(Line.Dash.DOT).build();
    var across = ScatterTrace.builder(new double[] {from, to}, new double[] {y, y});
    traces.add(across.name("rule").mode(Mode.LINE).line(dotted).build());
  }

  private void add(
      Series of, List<Point> points, UnaryOperator<ScatterTrace.ScatterBuilder> style) {
    if (points.stream().anyMatch(point -> Double.isFinite(point.y))) {
      double[] x = points.stream().mapToDouble(point -> rounded(point.x)).toArray();
      double[] y = points.stream().mapToDouble(point -> rounded(point.y)).toArray();
      DoubleStream.of(y).filter(Double::isFinite).forEach(values);
      String[] texts = points.stream().map(point -> asText(point.text)).toArray(String[]::new);
      traces.add(style.apply(ScatterTrace.builder(x, y).name("" + of.index()).text(texts)).build());
      series.add(of);
    }
  }

  Chart.Display display() {
    Margin margin = Margin.builder().left(10).right(20).top(10).bottom(30).build();
    var layout = Layout.builder().xAxis(along.get()).yAxis(valueAxis()).margin(margin);
    Config config = Config.builder().displayModeBar(false).responsive(true).build();
    var figure =
        new Figure(
            layout.showLegend(false).autosize(true).build(), config, traces.toArray(Trace[]::new));
    return new Chart.Display(
        metric.title(), figure.asJavascript("drawing").replaceAll("</?script>", ""));
  }

  private Axis valueAxis() {
    DoubleFunction<String> label = value -> value == 0 ? "0" : round(Units.of(metric, value));
    if (values.getMin() > 0 && values.getMax() > WIDEST_LINEAR * values.getMin()) {
      return logAxis("", values.getMin(), values.getMax(), label);
    }
    return linearAxis("", Math.min(0, values.getMin()), Math.max(0, values.getMax()), label);
  }

  static String count(double value) {
    return round(Units.of(Metric.COUNT, value));
  }

  /** Without the zeros that end a fraction. */
  private static String round(String number) {
    return number.replaceFirst("(\\.\\d*[1-9])0+(?!\\d)|\\.0+(?!\\d)", "$1");
  }

  /** With round ticks. Equal values and zeros still get a range. */
  static Axis linearAxis(String title, double low, double most, DoubleFunction<String> label) {
    double high = most > low ? most : low + 1;
    double decade = Math.pow(10, Math.floor(Math.log10((high - low) / 5)));
    double step =
        DoubleStream.of(1, 2, 5, 10)
            .map(digit -> digit * decade)
            .filter(one -> 5 * one >= high - low)
            .findFirst()
            .orElse(10 * decade);
    double[] ticks =
        IntStream.rangeClosed(0, 6)
            .mapToDouble(at -> (Math.ceil(low / step) + at) * step)
            .toArray();
    return axis(title, ticks, label)
        .type(Axis.Type.LINEAR)
        .range(low - (high - low) / 20, high + (high - low) / 12)
        .build();
  }

  static Axis logAxis(String title, double least, double most, DoubleFunction<String> label) {
    double from = Math.log10(least);
    double to = Math.log10(most);
    double[] ticks =
        IntStream.rangeClosed((int) Math.floor(from), (int) Math.ceil(to))
            .asDoubleStream()
            .flatMap(
                power ->
                    (to - from > 3 ? DoubleStream.of(1) : DoubleStream.of(1, 3))
                        .map(digit -> digit * Math.pow(10, power)))
            .toArray();
    return axis(title, ticks, label).type(Axis.Type.LOG).range(from - 0.15, to + 0.15).build();
  }

  /** With a label at 0, 1 and so on. */
  static Axis labelled(String title, List<String> labels) {
    double[] ticks = IntStream.range(0, labels.size()).asDoubleStream().toArray();
    return axis(title, ticks, at -> labels.get((int) at))
        .type(Axis.Type.LINEAR)
        .range(-0.4, labels.size() - 0.6)
        .build();
  }

  private static Axis.AxisBuilder axis(String title, double[] ticks, DoubleFunction<String> label) {
    String[] labels =
        DoubleStream.of(ticks).mapToObj(label).map(Plot::asText).toArray(String[]::new);
    var settings = TickSettings.builder().tickMode(TickSettings.TickMode.ARRAY);
    return Axis.builder().title(title).tickSettings(settings.arrayTicks(ticks, labels).build());
  }

  /** jsplot writes labels into its script as they are, and Plotly reads them as HTML. */
  private static String asText(String label) {
    return UNSAFE.matcher(label).replaceAll(one -> "&#" + one.group().codePointAt(0) + ";");
  }

  private static double rounded(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(DIGITS).doubleValue()
        : Double.NaN;
  }
}
