package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.MeanRatio;
import lib.report.model.Measure;
import lib.report.model.ScoreMeasure;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.results.Group;

/** The table of one group: its cases by implementations. */
public record Overview(String title, List<CaseRow> rows, Optional<String> rival) {
  public static final Comparator<Implementation> COLUMN_ORDER =
      Comparator.comparing(Shortlist.Block::of).thenComparing(Implementation.ORDER);

  static List<Overview> of(List<CaseRow> rows, Optional<String> rival) {
    Map<Group, List<CaseRow>> groups =
        rows.stream()
            .collect(groupingBy(row -> row.ofCase().group(), LinkedHashMap::new, toList()));
    if (groups.keySet().equals(Set.of(Group.OTHER))) {
      return List.of(new Overview("Results", rows, rival));
    }
    return groups.entrySet().stream()
        .map(group -> new Overview(group.getKey().title(), group.getValue(), rival))
        .toList();
  }

  /** All its implementations, in order of priority for a column. */
  public List<Implementation> preferred() {
    return Shortlist.forTable(rows, rival);
  }

  /** The implementations that fit into a table, in column order. */
  public List<Implementation> columns() {
    return preferred().stream().limit(Shortlist.MOST_COLUMNS).sorted(COLUMN_ORDER).toList();
  }

  /** What the numbers are, unless their rows say so. */
  public String unit() {
    if (rows.stream().flatMap(CaseRow::implementations).allMatch(one -> one.set().isSmoke())) {
      return "what works";
    }
    boolean rates = rows.stream().anyMatch(row -> row.measure() == CommonMeasure.RATE);
    boolean others = rows.stream().anyMatch(row -> row.measure() != CommonMeasure.RATE);
    String ofRates =
        rival.map(name -> "speed as a multiple of " + name + "'s").orElse("operations a second");
    if (!rates) {
      return rival.map(name -> "as a multiple of " + name + "'s").orElse("");
    }
    return others ? ofRates + ", unless the row names another figure" : ofRates;
  }

  /** Such as {@code On 2 threads: operations a second.} */
  public String caption(String where) {
    String text = Stream.of(where, unit()).filter(part -> !part.isEmpty()).collect(joining(": "));
    return text.isEmpty() ? "" : Character.toUpperCase(text.charAt(0)) + text.substring(1) + ".";
  }

  /** The table with only the {@link #columns} that fit. */
  public ReportTable table() {
    return table(columns());
  }

  /** The figures, or their ratios to the rival with a row for their mean. */
  public ReportTable table(List<Implementation> columns) {
    List<Entry> headings = new ArrayList<>(List.of(Entry.of("")));
    columns.forEach(one -> headings.add(Entry.of(one.label()).heading(one)));
    List<List<Entry>> lines = new ArrayList<>();
    for (CaseRow row : rows.stream().filter(one -> rival.isEmpty() || one.isJudged()).toList()) {
      Entry name =
          Entry.of(
                  row.words(),
                  row.measure() instanceof ScoreMeasure ? "" : row.ofCase().key().workload())
              .hinting(row.brief())
              .from(row.rankings().getFirst().cells().getFirst());
      lines.add(
          line(
              name,
              columns,
              one -> rival.isEmpty() ? row.figure(one) : row.ratio(one, rival.get())));
    }
    List<CaseRow> averaged = averaged(rows);
    long cases = averaged.stream().map(row -> row.ofCase().key().workload()).distinct().count();
    if (rival.isPresent() && cases > 1) {
      Measure figure = averaged.getFirst().measure();
      String words =
          "Geometric mean of "
              + Units.counted(cases, figure == CommonMeasure.RATE ? "speed" : "case");
      lines.add(
          line(
              Entry.of(words).hinting("mean"),
              columns,
              one ->
                  mean(averaged, one, rival.get())
                      .map(mean -> Figures.of(mean, figure, cases))
                      .orElse(Entry.EMPTY)));
    }
    return new ReportTable(title, headings, lines);
  }

  private static List<Entry> line(
      Entry name, List<Implementation> columns, Function<Implementation, Entry> entry) {
    return Stream.concat(Stream.of(name), columns.stream().map(entry)).toList();
  }

  /**
   * The rows that go into the mean. All have one measure: the rate if any has it, else the first's.
   */
  static List<CaseRow> averaged(List<CaseRow> rows) {
    List<CaseRow> alike =
        rows.stream().filter(row -> row.ofCase().inMeans() && row.isJudged()).toList();
    Optional<Measure> figure =
        alike.stream()
            .map(CaseRow::measure)
            .min(Comparator.comparing(measure -> measure != CommonMeasure.RATE));
    return alike.stream().filter(row -> figure.equals(Optional.of(row.measure()))).toList();
  }

  static Optional<MeanRatio> mean(List<CaseRow> rows, Implementation implementation, String rival) {
    return MeanRatio.of(
        rows.stream().flatMap(row -> row.pair(implementation, rival).stream()).toList());
  }
}
