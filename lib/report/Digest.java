package lib.report;

import java.util.List;

/**
 * An answer that stands before the overview, in every kind of report.
 *
 * @param lead the answer in a sentence or two
 * @param notes how to read the table
 */
public record Digest(String title, List<String> lead, Sheet sheet, List<String> notes) {}
