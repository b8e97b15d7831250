package lib.report.sections;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.report.model.Implementation;
import lib.results.Cell;
import lib.results.Status;
import lib.results.Tier;

/** Chooses which implementations to show first. The choice never depends on their results. */
public final class Shortlist {
  public static final int MOST_COLUMNS = 9;

  /** A chart shows all implementations up to this many, and else {@link #IN_A_CROWDED_CHART}. */
  public static final int MOST_IN_A_CHART = 7;

  public static final int IN_A_CROWDED_CHART = 5;

  /** Further implementations are only in the details, since each adds an entry to every row. */
  private static final int MOST = 64;

  private Shortlist() {}

  /** The columns of a table stand in this order. */
  public enum Block {
    JVM("JVM"),
    NATIVE("Other languages"),
    TUNED("Tuned");

    public final String title;

    Block(String title) {
      this.title = title;
    }

    public static Block of(Implementation implementation) {
      if (implementation.tier() == Tier.TUNED) {
        return TUNED;
      }
      return implementation.isJvm() ? JVM : NATIVE;
    }
  }

  /** What the others are compared with: virtual threads, unless most cases lack them. */
  static Optional<String> base(List<CaseRow> rows) {
    long withUsual =
        rows.stream()
            .filter(
                row -> row.implementations().anyMatch(one -> one.impl().equals(Cell.USUAL_BASE)))
            .count();
    return withUsual > 0 && 2 * withUsual >= rows.size()
        ? Optional.of(Cell.USUAL_BASE)
        : byCoverage(rows).stream()
            .min(Comparator.comparing(Shortlist::isAside).thenComparing(Block::of))
            .map(Implementation::impl);
  }

  /**
   * The order of priority for a table's columns: the rival, stock, the user's variants, one tuned
   * implementation of each language, then libraries. Tuned Java, Go and Rust come all or none.
   */
  static List<Implementation> forTable(List<CaseRow> rows, Optional<String> rival) {
    List<Implementation> all = byCoverage(rows);
    List<Implementation> usual = all.stream().filter(one -> !isAside(one)).toList();
    Set<Implementation> chosen = new LinkedHashSet<>();
    all.stream().filter(one -> rival.equals(Optional.of(one.impl()))).forEach(chosen::add);
    usual.stream()
        .filter(one -> one.tier() == Tier.STOCK && one.isJvm())
        .limit(4)
        .forEach(chosen::add);
    chosen.addAll(firstOfEachLanguage(usual, Tier.STOCK, "go", "rust"));
    all.stream()
        .filter(one -> one.base().isPresent() || one.tier() == Tier.EXTERNAL)
        .forEach(chosen::add);
    List<Implementation> tuned = firstOfEachLanguage(usual, Tier.TUNED, "java", "go", "rust");
    if (chosen.size() + tuned.size() <= MOST_COLUMNS) {
      chosen.addAll(tuned);
    }
    List<Implementation> rest = new ArrayList<>(usual);
    rest.removeIf(one -> chosen.contains(one) || one.tier() == Tier.TUNED);
    while (!rest.isEmpty() && chosen.size() < MOST_COLUMNS) {
      // The JVM and the other languages get about as many columns.
      Implementation next =
          Collections.min(
              rest,
              Comparator.comparingLong(
                      (Implementation one) ->
                          chosen.stream().filter(it -> Block.of(it) == Block.of(one)).count())
                  .thenComparing(one -> one.language().equals("cpp")));
      rest.remove(next);
      chosen.add(next);
    }
    all.stream()
        .sorted(
            Comparator.comparing((Implementation one) -> one.tier() == Tier.TUNED)
                .thenComparing(Implementation::isJvm))
        .forEach(chosen::add);
    return chosen.stream().limit(MOST).toList();
  }

  /** For the chart and the answers: those that ran the most cases, and the tuned ones last. */
  static List<Implementation> forChart(List<CaseRow> rows) {
    return byCoverage(rows).stream()
        .sorted(
            Comparator.comparing((Implementation one) -> one.base().isEmpty())
                .thenComparing(Shortlist::isAside)
                .thenComparing(one -> one.tier() == Tier.TUNED))
        .limit(MOST)
        .toList();
  }

  /** Whether it has low priority: a baseline, a variant, or a tuned or flagless tweak. */
  static boolean isAside(Implementation implementation) {
    return implementation.isBaseline()
        || implementation.base().isPresent()
        || (implementation.impl().contains("+")
            && (implementation.tier() == Tier.TUNED || implementation.hasJvmDefaults()));
  }

  private static List<Implementation> firstOfEachLanguage(
      List<Implementation> among, Tier tier, String... languages) {
    return Stream.of(languages)
        .flatMap(
            language ->
                among.stream()
                    .filter(one -> one.tier() == tier && one.language().equals(language))
                    .min(Comparator.comparing(one -> !one.impl().endsWith("-tuned")))
                    .stream())
        .flatMap(first -> among.stream().filter(one -> one.impl().equals(first.impl())))
        .toList();
  }

  /** The implementations, sorted by the number of rows that they did not skip, most first. */
  private static List<Implementation> byCoverage(List<CaseRow> rows) {
    Map<Implementation, Long> planned = new HashMap<>();
    for (CaseRow row : rows) {
      row.implementations()
          .forEach(
              one ->
                  planned.merge(
                      one, row.cellOf(one).orElseThrow().is(Status.SKIPPED) ? 0L : 1L, Long::sum));
    }
    return planned.keySet().stream()
        .sorted(
            Comparator.comparingLong((Implementation one) -> -planned.getOrDefault(one, 0L))
                .thenComparing(Implementation.ORDER))
        .toList();
  }
}
