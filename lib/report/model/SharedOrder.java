package lib.report.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How far several result sets agree on the order of a case's implementations. Only those that are
 * ranked in all of them count.
 *
 * @param rankings one from each set that ranks the case
 * @param held how many pairs are decided the same way in every set
 * @param flips the pairs that are decided one way in a set, and the other way in another
 * @param unbeaten the implementations that no other beats in any set
 */
public record SharedOrder(
    CaseResults ofCase,
    List<Ranking> rankings,
    int pairs,
    int held,
    List<Flip> flips,
    List<String> unbeaten) {

  /** A pair, with the sets in which the first leads and those in which the second does. */
  public record Flip(
      String one, List<ReportedSet> oneLeads, String other, List<ReportedSet> otherLeads) {}

  /**
   * One for each case and thread count that several sets share, and one for their highest counts.
   */
  public static List<SharedOrder> allOf(ReportModel model) {
    List<SharedOrder> orders = new ArrayList<>();
    for (CaseResults ofCase : model.cases().stream().filter(one -> !one.isHazard()).toList()) {
      Stream.concat(Stream.of(CaseResults.TOP), ofCase.threadCounts().stream())
          .map(ofCase::at)
          .map(shown -> shown.stream().filter(Ranking::isRanked).toList())
          .filter(ranked -> ranked.size() > 1)
          .distinct()
          .map(ranked -> of(ofCase, ranked))
          .filter(order -> order.pairs > 0)
          .forEach(orders::add);
    }
    return orders;
  }

  private static SharedOrder of(CaseResults ofCase, List<Ranking> rankings) {
    List<String> common = new ArrayList<>(namesIn(rankings.getFirst()));
    rankings.forEach(ranking -> common.retainAll(namesIn(ranking)));
    List<String> unbeaten = new ArrayList<>(common);
    List<Flip> flips = new ArrayList<>();
    int held = 0;
    for (int place = 0; place < common.size(); place++) {
      String one = common.get(place);
      for (String other : common.subList(place + 1, common.size())) {
        List<ReportedSet> ahead = whereLeading(rankings, one, other);
        List<ReportedSet> behind = whereLeading(rankings, other, one);
        unbeaten.removeIf(name -> name.equals(other) && !ahead.isEmpty());
        unbeaten.removeIf(name -> name.equals(one) && !behind.isEmpty());
        if (!ahead.isEmpty() && !behind.isEmpty()) {
          flips.add(new Flip(one, ahead, other, behind));
        } else if (Math.max(ahead.size(), behind.size()) == rankings.size()) {
          held++;
        }
      }
    }
    int pairs = common.size() * (common.size() - 1) / 2;
    return new SharedOrder(ofCase, rankings, pairs, held, flips, unbeaten);
  }

  private static List<String> namesIn(Ranking ranking) {
    return ranking.rivals().stream().map(cell -> cell.cell().impl()).toList();
  }

  private static List<ReportedSet> whereLeading(List<Ranking> rankings, String one, String other) {
    return rankings.stream()
        .filter(in -> in.leads(in.cellOf(one).orElseThrow(), in.cellOf(other).orElseThrow()))
        .map(Ranking::set)
        .toList();
  }
}
