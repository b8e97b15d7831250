package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.SharedOrder;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;

/** Where the ranking holds in all result sets, and where it flips. */
public final class Agreement {
  /**
   * Flips are sorted by the first set's ranking, so those of the best implementations are named.
   */
  private static final int MOST_FLIPS_NAMED = 6;

  private Agreement() {}

  private enum Stability {
    FLIPS,
    UNCLEAR,
    HOLDS;

    static Stability of(SharedOrder order) {
      if (!order.flips().isEmpty()) {
        return FLIPS;
      }
      return order.held() == order.pairs() ? HOLDS : UNCLEAR;
    }
  }

  public static Optional<Section> section(ReportModel model) {
    List<SharedOrder> orders =
        SharedOrder.allOf(model).stream().sorted(Comparator.comparing(Stability::of)).toList();
    if (orders.isEmpty()) {
      return Optional.empty();
    }
    List<Stability> stabilities = orders.stream().map(Stability::of).toList();
    String lead =
        "Of %s, the order holds in %d, flips in %d, and is unclear in %d."
            .formatted(
                Units.counted(orders.size(), "ranking"),
                Collections.frequency(stabilities, Stability.HOLDS),
                Collections.frequency(stabilities, Stability.FLIPS),
                Collections.frequency(stabilities, Stability.UNCLEAR));
    List<Entry> headings = Entry.all("case", "sets", "order", "pairs that hold", "never beaten");
    List<String> notes =
        List.of(
            "A pair holds if the same one of the two leads in every set, and flips if each leads in"
                + " some set. A ranking is unclear if nothing flips, but some set has a tie.");
    var table = new ReportTable(headings, orders.stream().map(Agreement::row).toList());
    return Optional.of(new Section("Across the result sets", List.of(lead), table, notes));
  }

  private static List<Entry> row(SharedOrder order) {
    List<String> flips =
        new ArrayList<>(
            order.flips().stream().limit(MOST_FLIPS_NAMED).map(Agreement::text).toList());
    if (flips.size() < order.flips().size()) {
      flips.add("and " + (order.flips().size() - flips.size()) + " more");
    }
    return List.of(
        Entry.of(order.ofCase().name() + ", " + Ranking.cpusOf(order.rankings())),
        Entry.of(tags(order.rankings().stream().map(Ranking::set).toList())),
        Entry.of(Stability.of(order).name().toLowerCase(Locale.ROOT), String.join("; ", flips)),
        Entry.of(order.held() + " of " + order.pairs()),
        Entry.of(order.unbeaten().isEmpty() ? "none" : String.join(", ", order.unbeaten())));
  }

  private static String text(SharedOrder.Flip flip) {
    return "%s leads in %s, %s in %s"
        .formatted(flip.one(), tags(flip.oneLeads()), flip.other(), tags(flip.otherLeads()));
  }

  private static String tags(List<ReportedSet> sets) {
    return sets.stream().map(ReportedSet::tag).collect(joining(" "));
  }
}
