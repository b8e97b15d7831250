package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.List;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;

/** A cell's figure, or a ratio, as an entry of a table. */
public final class Figures {
  private Figures() {}

  /** The cell's median of this metric, or why it has none. */
  public static Entry of(CellRuns cell, Metric metric) {
    if (!cell.is(Status.OK)) {
      return Entry.toned(cell.status(), "", cell.failed() ? Tone.FAILED : Tone.ABSENT)
          .hinting(cell.reason())
          .from(cell);
    } else if (cell.set().isSmoke()) {
      // Its figures are unreliable, so it shows only whether the cell worked.
      return Entry.of("ok").from(cell);
    }
    return measured(cell, metric);
  }

  /** The same for a cell that is ok, even in a smoke run. */
  public static Entry measured(CellRuns cell, Metric metric) {
    if (!cell.isShownBy(metric)) {
      return absent(
          metric.equals(Metrics.BYTES_PER_TASK)
              ? "here a JVM's resident memory follows its heap's policy more than its tasks, so"
                  + " read the live heap"
              : "an OS thread's stack is outside the heap",
          cell);
    } else if (!cell.has(metric)) {
      return absent("its runs did not record " + metric.title(), cell);
    }
    String doubts = cell.doubts(metric.equals(Metrics.SPEEDUP) ? Metrics.RATE : metric);
    return Entry.number(Units.of(metric, cell.median(metric)), doubts, Double.NaN).from(cell);
  }

  /** The pair's ratio, with its interval at the start of its hint. */
  static Entry of(Pair pair) {
    Entry ratio = of(List.of(pair));
    String interval = pair.shift().isTested() ? "95%: " + Claims.interval(pair) : "too few runs";
    return ratio.hinting(interval + (ratio.hint().isEmpty() ? "" : "; " + ratio.hint()));
  }

  /** The range of the ratios of some pairs, which have the worst first. */
  static Entry of(List<Pair> pairs) {
    Pair worst = pairs.getFirst();
    Pair best = pairs.getLast();
    boolean differs = pairs.stream().anyMatch(Pair::differs);
    List<String> ends =
        Claims.ends(worst.multiple(worst.shift().ratio()), best.multiple(best.shift().ratio()));
    String range = ends.stream().distinct().collect(joining("–"));
    Pair doubted = worst.doubts().isEmpty() ? best : worst;
    double middle = differs ? Math.sqrt(worst.shift().ratio() * best.shift().ratio()) : 1;
    return Entry.number((differs ? "" : ReportTable.CLOSE) + range + "×", doubted.doubts(), middle)
        .from(doubted.cell());
  }

  static Entry absent(String why, CellRuns cell) {
    return Entry.toned("–", "", Tone.ABSENT).hinting(why).from(cell);
  }
}
