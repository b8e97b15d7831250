package lib.report.write.page;

import java.util.List;
import lib.report.model.Contender;
import lib.report.model.ReportModel;
import lib.report.sections.Glossary;

/**
 * A contender on the page.
 *
 * @param index its position in the report
 * @param colour in CSS. It and the shape follow from the name alone, so they hold in every report.
 */
public record Series(int index, Contender contender, String about, String colour, int shape) {
  /** Okabe and Ito's colours for colour-blind readers, with a darker yellow and grey for black. */
  private static final List<String> COLOURS =
      List.of(
          "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#8c8c8c", "#c4b700");

  private static final int SHAPES = 4;

  /** These have keys that are sure to differ. Add only at the end. */
  private static final List<String> RESERVED =
      List.of(
          "virtual",
          "platform",
          "fibers",
          "virtual-tuned",
          "go",
          "tokio",
          "jox",
          "kotlin",
          "forkjoin",
          "jctools",
          "disruptor",
          "rayon",
          "go+batch",
          "tokio-tuned",
          "sequential",
          "crossbeam",
          "forkjoin+vector",
          "reactor",
          "netty",
          "tbb",
          "taskflow",
          "tokio-tuned-tokio-channels",
          "cpp-threads",
          "go-tuned",
          "tokio-tuned+ring",
          "virtual+defaults",
          "netty-tuned",
          "tokio-tuned+backoff",
          "rayon+vector",
          "tbb+vector",
          "taskflow+vector");

  static Series of(ReportModel model, Contender contender) {
    int index = model.indexOf(contender);
    String about =
        Glossary.describe(contender, model.casesRun().getOrDefault(contender, List.of()));
    int slot = RESERVED.indexOf(contender.impl());
    if (slot >= 0) {
      return new Series(
          index, contender, about, COLOURS.get(slot % COLOURS.size()), slot / COLOURS.size());
    }
    // The multiplier parts names that differ in their last letter.
    int hash = (contender.impl().hashCode() * 0x9E3779B9) >>> 16;
    return new Series(
        index, contender, about, "hsl(" + hash % 360 + " 65% 48%)", hash / 360 % SHAPES);
  }
}
