package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import lib.report.model.CellRuns;
import lib.report.model.Pair;

/**
 * A part of every kind of report. Each of its own parts may be empty, and they come in this order.
 *
 * @param plot names the page's charts of a sweep or a service
 * @param notes how to read the table
 */
public record Section(
    String title,
    List<Finding> findings,
    String plot,
    List<String> lead,
    ReportTable table,
    List<String> notes,
    Optional<RatioChart> chart) {
  /**
   * An answer in a sentence.
   *
   * @param more what follows it, such as the cause
   * @param cells those that the sentence is about. It leads to the row of the first
   */
  public record Finding(String headline, String more, List<CellRuns> cells) {
    static Finding of(String headline, String more, Pair about) {
      return new Finding(headline, more, List.of(about.cell(), about.base()));
    }
  }

  Section(String title, List<String> lead, ReportTable table, List<String> notes) {
    this(title, List.of(), "", lead, table, notes, Optional.empty());
  }

  static Section of(String title, List<Finding> findings) {
    return new Section(title, List.of(), ReportTable.EMPTY, List.of()).opening(findings, "");
  }

  Section opening(List<Finding> answers, String withPlot) {
    return new Section(title, answers, withPlot, lead, table, notes, chart);
  }

  Section closing(Optional<RatioChart> withChart) {
    return new Section(title, findings, plot, lead, table, notes, withChart);
  }

  /** With the fullest columns of its table, if there are more than this after the names. */
  public Section narrowedTo(int most) {
    int hidden = table.headings().size() - 1 - most;
    if (hidden <= 0) {
      return this;
    }
    List<Integer> emptiest =
        IntStream.range(1, table.headings().size())
            .boxed()
            .sorted(Comparator.comparingLong(table::figuresIn))
            .limit(hidden)
            .toList();
    List<String> more = new ArrayList<>(notes);
    String names =
        emptiest.stream().map(at -> table.headings().get(at).text()).collect(joining(", "));
    more.add("In the page, " + title + " also has " + names + ".");
    return new Section(
        title, findings, plot, lead, table.with(at -> !emptiest.contains(at)), more, chart);
  }

  /** For a template, which cannot look into an Optional. */
  public List<RatioChart> charts() {
    return chart.stream().toList();
  }

  boolean isEmpty() {
    return findings.isEmpty() && lead.isEmpty() && table.rows().isEmpty() && chart.isEmpty();
  }
}
