package lib.report.write.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.report.model.Implementation;
import lib.report.sections.Answers;
import lib.report.sections.CaseRow;
import lib.report.sections.Contents;
import lib.report.sections.Overview;
import lib.report.sections.RatioChart;
import lib.report.sections.ReportAnswer;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.View;

/**
 * The top of the page for each choice of threads and rival, as data for its script. The script only
 * leaves out what the reader has hidden. An implementation is given by its position in the report.
 */
final class Views {
  private final Contents contents;
  private final Anchors anchors;

  /** The top of the page for one choice of threads and rival. */
  record Top(
      int threads, String rival, String where, List<Card> answers, Plot chart, List<Grid> tables) {}

  record Card(String question, List<CardPart> parts, int most) {}

  record CardPart(List<Integer> about, String first, String following, String why) {}

  record Plot(
      String title, List<RatioChart.Tick> ticks, List<Integer> preferred, List<PlotRow> lines) {}

  record PlotRow(String words, String place, List<PlotMark> dots) {}

  record PlotMark(
      int series,
      double at,
      double low,
      double high,
      String beyond,
      boolean doubtful,
      String place) {}

  /**
   * A group's table.
   *
   * @param columns the implementations in column order
   * @param preferred the same, in order of priority for a column
   * @param rows each with its name, then an entry for each column
   */
  record Grid(
      String title,
      String unit,
      List<Integer> columns,
      List<Integer> preferred,
      List<List<Box>> rows) {}

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Box(String text, String note, String hint, String look, String place) {}

  Views(Contents contents, Anchors anchors) {
    this.contents = contents;
    this.anchors = anchors;
  }

  /** For each choice of threads, a view of the figures and one against each rival. */
  List<Top> all(List<String> rivals) {
    List<View> views = new ArrayList<>();
    for (int threads : contents.model().choices()) {
      View figures = View.of(contents.model(), threads, Optional.empty());
      views.add(figures);
      rivals.forEach(
          rival ->
              views.add(new View(figures.model(), threads, figures.rows(), Optional.of(rival))));
    }
    return views.parallelStream().map(this::top).toList();
  }

  private Top top(View view) {
    List<Card> answers = Answers.of(view, contents).stream().map(this::card).toList();
    List<Grid> tables = view.overviews().stream().map(overview -> grid(view, overview)).toList();
    return new Top(
        view.threads(), view.rival().orElse(""), view.where(), answers, plot(view), tables);
  }

  private Card card(ReportAnswer answer) {
    List<CardPart> parts =
        answer.parts().stream()
            .map(
                part ->
                    new CardPart(indexes(part.about()), part.first(), part.following(), part.why()))
            .toList();
    return new Card(answer.question(), parts, answer.most());
  }

  private Plot plot(View view) {
    RatioChart chart = RatioChart.of(view);
    List<PlotRow> lines = new ArrayList<>();
    for (RatioChart.MarkedRow line : chart.lines()) {
      CaseRow row = line.row();
      List<PlotMark> dots = line.marks().stream().map(mark -> dot(row, mark)).toList();
      lines.add(
          new PlotRow(
              row.words(), anchors.ofCase(row.rankings().getFirst().cells().getFirst()), dots));
    }
    return new Plot(chart.title(), chart.ticks(), indexes(view.others()), lines);
  }

  private PlotMark dot(CaseRow row, RatioChart.Mark mark) {
    int series = contents.model().indexOf(mark.implementation());
    String place = anchors.runs(row.cellOf(mark.implementation()).orElseThrow());
    return new PlotMark(
        series, mark.at(), mark.low(), mark.high(), mark.beyond(), mark.doubtful(), place);
  }

  private Grid grid(View view, Overview overview) {
    List<Implementation> preferred = overview.preferred();
    List<Implementation> columns = preferred.stream().sorted(Overview.COLUMN_ORDER).toList();
    List<List<Box>> rows = new ArrayList<>();
    for (List<Entry> row : overview.table(columns).rows()) {
      Entry name = row.getFirst();
      List<Box> boxes = new ArrayList<>();
      boxes.add(new Box(name.text(), name.note(), "", "", anchors.ofCase(name.cell())));
      row.stream().skip(1).forEach(entry -> boxes.add(box(entry, view.rival().isPresent())));
      rows.add(boxes);
    }
    return new Grid(overview.title(), overview.unit(), indexes(columns), indexes(preferred), rows);
  }

  private Box box(Entry entry, boolean isRatio) {
    String look = anchors.look(entry);
    if (isRatio && !Double.isNaN(entry.ratio())) {
      long steps =
          entry.text().startsWith(ReportTable.UNSURE)
              ? 0
              : Math.clamp(Math.round(2 * Math.abs(Math.log(entry.ratio()))), 1, 3);
      look = (entry.ratio() > 1 ? "gain" : "loss") + steps;
    }
    return new Box(
        entry.marked(),
        entry.note(),
        entry.hint(),
        entry.text().isEmpty() ? "" : look,
        anchors.runs(entry.cell()));
  }

  private List<Integer> indexes(List<Implementation> implementations) {
    return implementations.stream().map(contents.model()::indexOf).toList();
  }
}
