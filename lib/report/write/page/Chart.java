package lib.report.write.page;

import java.util.List;
import java.util.Optional;

/**
 * A chart with the displays that a reader can switch between.
 *
 * @param note how to read it
 */
public record Chart(String title, String note, List<Series> keys, List<Display> displays) {
  /** One metric, and jsplot's script that draws it. */
  public record Display(String name, String script) {}

  /** Of the plots that have any point. Empty if none has. */
  static Optional<Chart> of(String title, String note, List<Plot> plots) {
    List<Plot> drawn = plots.stream().filter(plot -> !plot.series().isEmpty()).toList();
    List<Series> keys = drawn.stream().flatMap(plot -> plot.series().stream()).distinct().toList();
    var chart = new Chart(title, note, keys, drawn.stream().map(Plot::display).toList());
    return drawn.isEmpty() ? Optional.empty() : Optional.of(chart);
  }
}
