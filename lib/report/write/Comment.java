package lib.report.write;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lib.report.compare.Gate;
import lib.report.sections.Cautions;
import lib.report.sections.ComparisonTable;
import lib.report.sections.Contents;
import lib.report.sections.Section;

/** {@code comment.md}: the verdict and the changed cells, to post on a pull request. */
public final class Comment {
  /** Hidden by GitHub. A job can find its earlier comment by it. */
  public static final String MARK = "<!-- Handoff -->";

  /** GitHub takes 65,536, and a job may add a few lines of its own. */
  private static final int MOST_CHARACTERS = 59_000;

  private static final int MOST_LINES = 128;

  private Comment() {}

  public static String render(Contents contents) {
    String text = upTo(MOST_LINES, contents);
    for (int lines = MOST_LINES / 2; length(text) > MOST_CHARACTERS && lines > 0; lines /= 2) {
      text = upTo(lines, contents);
    }
    // Only a name of thousands of letters gets here. A character is at most 3 bytes.
    return length(text) > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS / 3) : text;
  }

  /** In bytes, which are never fewer than the characters, however those are counted. */
  private static int length(String text) {
    return text.getBytes(StandardCharsets.UTF_8).length;
  }

  private static String upTo(int most, Contents contents) {
    List<String> cells = contents.gate().map(Gate::cells).orElse(List.of());
    Section changes = ComparisonTable.changes(contents.comparisons(), most);
    List<String> notes = new ArrayList<>(changes.notes());
    notes.addAll(Cautions.warnings(contents.model()));
    return Markdown.brief(
        contents,
        first(most, cells),
        new Section(
            changes.title(), changes.lead(), changes.table(), first(most, notes), List.of()));
  }

  private static List<String> first(int most, List<String> lines) {
    return lines.size() <= most
        ? lines
        : Stream.concat(
                lines.stream().limit(most),
                Stream.of("And " + (lines.size() - most) + " more, in summary.md."))
            .toList();
  }
}
