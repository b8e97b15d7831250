package lib.report.sections;

import java.util.List;

/**
 * A table that stands before those of the groups, in every kind of report.
 *
 * @param lead the answer in a sentence or two
 * @param notes how to read the table
 * @param dumps too long for a terminal
 */
public record Section(
    String title, List<String> lead, ReportTable table, List<String> notes, List<Dump> dumps) {
  Section(String title, List<String> lead, ReportTable table, List<String> notes) {
    this(title, lead, table, notes, List.of());
  }

  /** Lines that are shown as they are. */
  public record Dump(String title, String text) {}
}
