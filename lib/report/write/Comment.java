package lib.report.write;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import lib.report.compare.Gate;
import lib.report.sections.Cautions;
import lib.report.sections.ComparisonTable;
import lib.report.sections.Contents;
import lib.report.sections.Section;
import lib.report.sections.Setting;

/** {@code comment.md}: the verdict and the changed cells, to post on a pull request. */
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
    List<String> cells = contents.gate().map(Gate::cells).orElse(List.of());
    Section changes = ComparisonTable.changes(contents.comparisons(), most);
    List<String> notes = new ArrayList<>(changes.notes());
    notes.addAll(Cautions.warnings(contents.model()));
    var page = new Markdown();
    page.raw(MARK);
    contents
        .gate()
        .ifPresent(gate -> page.verdict(gate.verdict(), Markdown.first(most, cells, "summary.md")));
    page.section(changes, Markdown.first(most, notes, "summary.md"));
    contents.model().sets().forEach(set -> page.paragraph(Setting.headline(set)));
    return page.text();
  }
}
