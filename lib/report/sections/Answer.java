package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import lib.report.model.Implementation;

/**
 * A reader's question, and what can be said to it. Only the first few parts are shown, and the page
 * takes those from the implementations that are not hidden.
 *
 * @param most how many parts are shown
 */
public record Answer(String question, List<Part> parts, int most) {
  public static final int MOST_IN_A_REPORT = 5;

  /**
   * A sentence.
   *
   * @param about the implementations that it names
   * @param following its shorter form, for where it is not the first
   */
  public record Part(List<Implementation> about, String first, String following) {
    static Part of(List<Implementation> about, String sentence) {
      return new Part(about, sentence, sentence);
    }
  }

  public String text() {
    return Stream.concat(
            parts.stream().limit(1).map(Part::first),
            parts.stream().limit(most).skip(1).map(Part::following))
        .collect(joining(" "));
  }
}
