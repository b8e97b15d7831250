package lib.report.sections;

import java.util.List;

/**
 * A table with its text, shown before the groups' overviews in every kind of report.
 *
 * @param lead the answer in a sentence or two
 * @param notes how to read the table
 * @param dumps long texts, such as thread dumps, which the terminal and summary.md leave out
 */
public record Section(
    String title, List<String> lead, ReportTable table, List<String> notes, List<Dump> dumps) {
  Section(String title, List<String> lead, ReportTable table, List<String> notes) {
    this(title, lead, table, notes, List.of());
  }

  /** Lines that are shown as they are. */
  public record Dump(String title, String text) {}
}
