package lib.report.sections;

import java.util.List;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.MeanRatio;
import lib.report.model.Measure;
import lib.report.model.Pair;
import lib.report.model.Ranking;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Status;
import lib.stats.Mean;
import lib.stats.Standing;

/** A cell's figure, or a ratio, as an entry of a table. */
public final class Figures {
  private static final String NONE = "–";

  private Figures() {}

  /** The cell's median of this measure, or why it has none. */
  public static Entry of(Ranking ranking, CellRuns cell, Measure measure) {
    if (!cell.is(Status.OK)) {
      return Entry.toned(cell.status(), "", cell.failed() ? Tone.FAILED : Tone.ABSENT)
          .hinting(cell.reason())
          .from(cell);
    }
    if (cell.sample(measure).isEmpty()) {
      return absent("its runs did not record " + measure.title(), cell);
    }
    if (!cell.isShownBy(measure)) {
      return absent(
          measure == CommonMeasure.BYTES_PER_TASK
              ? "its resident memory follows the heap's policy more than the tasks, so read its"
                  + " live heap"
              : "an OS thread's stack is outside the heap",
          cell);
    }
    boolean ranked = measure.equals(ranking.figure());
    boolean leads =
        ranked
            && List.of(Standing.WINNER, Standing.TIED).contains(ranking.standing(cell))
            && !ranking.standing(Standing.BEHIND).isEmpty();
    double toBest = ranked ? ranking.ratioToBest(cell) : Double.NaN;
    return Entry.number(measure.format(cell.median(measure)), cell.doubts(measure), leads, toBest)
        .from(cell);
  }

  /** The pair's ratio. The hint has the interval and the verdict. */
  static Entry of(Pair pair) {
    String doubts = pair.doubts();
    String hint = Claims.sentence(pair) + (doubts.isEmpty() ? "" : " " + doubts + ".");
    String text =
        (pair.differs() ? "" : ReportTable.UNSURE) + times(pair.figure(), pair.shift().ratio());
    return Entry.number(text, doubts, false, pair.shift().ratio()).hinting(hint).from(pair.cell());
  }

  /** A mean of ratios, with how many cases it covers if that is not all. */
  static Entry of(MeanRatio ratios, Measure figure, long cases) {
    Mean mean = ratios.mean();
    String text = (mean.differs() ? "" : ReportTable.UNSURE) + times(figure, mean.ratio());
    return Entry.number(
            text,
            ratios.isDoubtful() ? "a case of it is too unsure to quote" : "",
            false,
            mean.ratio())
        .noting(mean.cases() == cases ? "" : mean.cases() + " of " + cases)
        .hinting(figure.timesBetween(mean.low(), mean.high()));
  }

  private static String times(Measure figure, double timesBetter) {
    double multiple = figure.multiple(timesBetter);
    return Double.isFinite(multiple) ? Units.times(multiple) : "∞";
  }

  static Entry absent(String why, CellRuns cell) {
    return Entry.toned(NONE, "", Tone.ABSENT).hinting(why).from(cell);
  }
}
