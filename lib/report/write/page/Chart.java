package lib.report.write.page;

import java.util.List;

/**
 * A chart with the displays that a reader can switch between. jsplot does not escape all that it
 * writes into a script, so figures hold no text of the user's: a trace is named by its
 * implementation's position in the report, and the page supplies the labels.
 *
 * @param choices the thread counts on the page's picker under which it shows, or none for all
 * @param ticks the labels of x = 0, 1 and so on, if that axis is not a plain number
 */
public record Chart(
    String title, Shape shape, List<Integer> choices, List<String> ticks, List<Display> displays) {

  /** How the axes are used. */
  public enum Shape {
    /** A line for each implementation, through its values at the ticks. */
    LINES,
    /** A row for each implementation, with its values along x. */
    ROWS,
    /** A curve for each implementation. */
    CURVES
  }

  /**
   * One way to show the values.
   *
   * @param title of the axis of values
   * @param unit what follows each number on that axis
   * @param figure jsplot's script
   */
  public record Display(String name, String title, String unit, String figure) {}
}
