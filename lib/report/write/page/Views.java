package lib.report.write.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.report.model.Implementation;
import lib.report.sections.Answer;
import lib.report.sections.Answers;
import lib.report.sections.Contents;
import lib.report.sections.Overview;
import lib.report.sections.RatioChart;
import lib.report.sections.ReportTable;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.Row;
import lib.report.sections.View;

/**
 * The top of the page for each choice of threads and rival, as data for its script. The script only
 * leaves out what the reader has hidden. An implementation is given by its position in the report.
 */
final class Views {
  private final Contents contents;
  private final Anchors anchors;

  /** One for each choice. */
  record Top(
      int threads, String rival, String where, List<Card> answers, Plot chart, List<Grid> tables) {}

  record Card(String question, List<Sentence> parts, int most) {}

  record Sentence(List<Integer> about, String first, String following) {}

  record Plot(
      String title, List<RatioChart.Tick> ticks, List<Integer> preferred, List<Line> lines) {}

  record Line(String words, String place, List<Dot> dots) {}

  record Dot(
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
   * @param columns in the order in which they stand, and {@code preferred} in that of being shown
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

  /** With the figures, and against each of the rivals. */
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

  private Card card(Answer answer) {
    List<Sentence> parts =
        answer.parts().stream()
            .map(part -> new Sentence(indexes(part.about()), part.first(), part.following()))
            .toList();
    return new Card(answer.question(), parts, answer.most());
  }

  private Plot plot(View view) {
    RatioChart chart = RatioChart.of(view);
    List<Line> lines = new ArrayList<>();
    for (RatioChart.Line line : chart.lines()) {
      Row row = line.row();
      List<Dot> dots = line.marks().stream().map(mark -> dot(row, mark)).toList();
      lines.add(new Line(row.words(), anchors.ofCase(row.ofCase().cells().getFirst()), dots));
    }
    return new Plot(chart.title(), chart.ticks(), indexes(view.others()), lines);
  }

  private Dot dot(Row row, RatioChart.Mark mark) {
    int series = contents.model().indexOf(mark.implementation());
    String place = anchors.runs(row.cellOf(mark.implementation()).orElseThrow());
    return new Dot(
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
