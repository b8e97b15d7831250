package lib.results;

import java.util.List;

/**
 * Why some implementations are known to be ahead of others in a case. A report prints it only where
 * one of them is ahead, and the one that is behind has the evidence.
 *
 * @param text a plain sentence, in which {ahead} stands for the name of the one that is ahead
 * @param evidence the name of a metric, of which the side that is behind must have more
 * @param times how many times as much it must have
 * @param least how much it must have, so that two negligible amounts prove nothing
 */
public record Cause(
    List<String> ahead,
    List<String> behind,
    String text,
    String evidence,
    double times,
    double least) {
  public Cause {
    JsonFile.require("ahead", ahead);
    JsonFile.require("behind", behind);
    JsonFile.require("text", text);
    JsonFile.require("evidence", evidence);
  }

  public Cause(
      List<String> ahead,
      List<String> behind,
      String text,
      Metric evidence,
      double times,
      double least) {
    this(ahead, behind, text, evidence.name(), times, least);
  }

  /** False if either amount is NaN. */
  public boolean isShownBy(double ofAhead, double ofBehind) {
    return ofBehind >= least && ofBehind >= times * ofAhead;
  }
}
