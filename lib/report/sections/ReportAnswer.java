package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import lib.report.model.Implementation;

/**
 * A question at the top of a report, with the sentences that answer it. Only the first few are
 * shown. The page first drops those about implementations that the reader has hidden.
 *
 * @param most how many parts are shown
 */
public record ReportAnswer(String question, List<Sentence> parts, int most) {
  public static final int MOST_IN_A_REPORT = 5;

  /**
   * A sentence.
   *
   * @param about the implementations that it names
   * @param following a shorter form, used when another sentence comes before it
   * @param why what accounts for its clearest difference, or empty
   */
  public record Sentence(List<Implementation> about, String first, String following, String why) {
    static Sentence of(String text, Implementation... about) {
      return new Sentence(List.of(about), text, text, "");
    }
  }

  public String text() {
    return Stream.concat(
            parts.stream().limit(1).map(Sentence::first),
            parts.stream().limit(most).skip(1).map(Sentence::following))
        .collect(joining(" "));
  }

  /** A line for each shown sentence that has a cause. */
  public List<String> whys() {
    return parts.stream().limit(most).map(Sentence::why).filter(why -> !why.isEmpty()).toList();
  }
}
