package lib.report.write;

import static java.util.stream.Collectors.toSet;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import lib.report.compare.Comparisons;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.sections.Cautions;
import lib.report.sections.ComparisonTable;
import lib.report.sections.Contents;
import lib.report.sections.CounterTable;
import lib.report.sections.ReportTable;
import lib.report.sections.Section;
import lib.report.sections.Setting;
import lib.stats.Comparison;

/**
 * {@code comment.md}: the verdict and what it rests on, for a reviewer who does not know Handoff.
 */
public final class Comment {
  /** Hidden by GitHub. A job can find its earlier comment by it. */
  public static final String MARK = "<!-- Handoff -->";

  /** GitHub allows 65,536 characters in a comment. This leaves room for a CI job's own lines. */
  private static final int MOST_CHARACTERS = 59_000;

  private static final int MOST_LINES = 128;

  private Comment() {}

  public static String render(Contents contents) {
    String text = upTo(MOST_LINES, contents);
    for (int lines = MOST_LINES / 2; length(text) > MOST_CHARACTERS && lines > 0; lines /= 2) {
      text = upTo(lines, contents);
    }
    // Only a name of thousands of letters is still too long. A char is at most 3 bytes in UTF-8.
    return length(text) > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS / 3) : text;
  }

  /** The length in UTF-8 bytes, which is an upper bound for any way of counting characters. */
  private static int length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  private static String upTo(int most, Contents contents) {
    ReportModel model = contents.model();
    Comparisons comparisons = contents.comparisons();
    var page = new Markdown();
    page.raw(MARK);
    // The table has the other lines of the gate.
    Set<String> inTable =
        comparisons.rows().stream()
            .filter(row -> !row.isBroken())
            .map(row -> row.label() + ": " + row.verdict())
            .collect(toSet());
    contents
        .gate()
        .ifPresent(
            gate -> {
              List<String> lines =
                  gate.cells().stream()
                      .filter(line -> inTable.stream().noneMatch(line::startsWith))
                      .toList();
              page.verdict(gate.verdict(), Markdown.first(most, lines, "summary.md"));
            });
    Section changes = ComparisonTable.brief(model, comparisons, most);
    List<String> notes = new ArrayList<>(changes.notes());
    notes.addAll(Cautions.forReviewers(model));
    page.section(changes, Markdown.first(most, notes, "summary.md"));
    List<Pair> notable =
        comparisons.rows().stream()
            .filter(row -> row.differs() || row.is(Comparison.Verdict.INCOMPARABLE))
            .limit(most)
            .toList();
    CounterTable.section(notable.stream().map(Pair::cell).toList(), notable)
        .ifPresent(counters -> page.section(counters, List.of()));
    String legend = ReportTable.legend(List.of(changes.table()), "", "Bold", Summary.DETAILS);
    page.paragraph(
        "Slower and faster mean a change of over %s that noise does not explain. Unclear means that the interval allows both such a change and none. %s"
            .formatted(comparisons.threshold(), legend));
    model.sets().forEach(set -> page.paragraph(Setting.headline(set)));
    return page.text();
  }
}
