package lib.report.sections;

import java.util.List;
import java.util.Optional;
import lib.report.model.Implementation;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;

/**
 * The top of a report at one thread count: what its answers, its chart and its tables are made of.
 *
 * @param threads a thread count, or {@link CaseResults#TOP}
 * @param rival if present, the tables show ratios to this implementation instead of figures
 */
public record View(ReportModel model, int threads, List<CaseRow> rows, Optional<String> rival) {
  public static View of(ReportModel model, int threads, Optional<String> rival) {
    return new View(model, threads, CaseRow.allOf(model, threads), rival);
  }

  /** What the answers and the chart compare with. Empty if there are no rows. */
  public String base() {
    return rival.or(() -> Shortlist.base(rows)).orElse("");
  }

  /** All implementations but the base, in order of priority. */
  public List<Implementation> others() {
    String base = base();
    return Shortlist.forChart(rows).stream().filter(one -> !one.impl().equals(base)).toList();
  }

  public List<Overview> overviews() {
    return Overview.of(rows, rival);
  }

  /** Such as {@code on 2 threads}, or empty if each row says it. */
  public String where() {
    List<Ranking> rankings =
        rows.stream()
            .filter(row -> row.threads().isEmpty())
            .flatMap(row -> row.rankings().stream())
            .toList();
    return rankings.isEmpty() || model.isSuite() ? "" : "on " + Ranking.threadsOf(rankings);
  }
}
