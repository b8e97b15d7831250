package lib.report.write.page;

import java.util.List;
import java.util.Set;
import lib.report.model.Implementation;
import lib.report.model.ReportModel;

/**
 * An implementation on the page and in the charts.
 *
 * @param index its position in the report
 * @param colour a CSS colour, which depends only on the name and so is the same in every report
 * @param shape one for the JVM, for Go, for Rust, and for any other language
 */
public record Series(int index, Implementation implementation, String colour, int shape) {
  /** Okabe and Ito's colours for colour-blind readers, with a darker yellow and grey for black. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#e69f00", "#cc79a7", "#009e73", "#d55e00", "#56b4e9", "#8c8c8c", "#b3a400");

  /**
   * For each of {@link #COLOURS}, the implementations that get it. Those that often appear in one
   * chart get different colours.
   */
  private static final List<Set<String>> RESERVED =
      List.of(
          Set.of("virtual", "tokio-tuned+ring", "tbb"),
          Set.of("platform", "rayon", "hpx"),
          Set.of("kotlin", "tokio-tuned", "taskflow"),
          Set.of("go", "jox", "cobalt"),
          Set.of("tokio", "fibers", "go+batch"),
          Set.of("virtual-tuned", "tokio-tuned-tokio-channels", "cpp-workfirst"),
          Set.of("crossbeam", "forkjoin", "cpp-threads"),
          Set.of("go-tuned", "workfirst"));

  static Series of(ReportModel model, Implementation implementation) {
    // The multiplier gives distant hues to names that differ only in their last letter.
    int hue = ((implementation.label().hashCode() * 0x9E3779B9) >>> 16) % 360;
    String colour = "hsl(" + hue + ", 65%, 45%)";
    for (int slot = 0; slot < RESERVED.size(); slot++) {
      if (implementation.set().index() == 0 && RESERVED.get(slot).contains(implementation.impl())) {
        colour = COLOURS.get(slot);
      }
    }
    int shape =
        implementation.isJvm()
            ? 0
            : switch (implementation.language()) {
              case "go" -> 1;
              case "rust" -> 2;
              default -> 3;
            };
    return new Series(model.indexOf(implementation), implementation, colour, shape);
  }
}
