package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.report.compare.Comparisons;
import lib.report.compare.FlagChange;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.Measure;
import lib.report.model.Pair;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Meta;
import lib.stats.Comparison;
import lib.stats.Sample;
import lib.stats.Shift;

/** The table of changes: each variant against its base, or each cell against the baseline. */
public final class ComparisonTable {
  private ComparisonTable() {}

  public static Optional<Section> section(Comparisons comparisons, boolean gated) {
    List<Pair> rows = comparisons.rows();
    // Hazard cases have their own table, so leave this one out if it has only untested hazards.
    if (rows.stream().allMatch(row -> row.ofCase().isHazard() && !row.shift().isTested())) {
      return Optional.empty();
    }
    ReportTable table = table(rows);
    List<String> lead = new ArrayList<>(List.of(tally(comparisons)));
    lead.addAll(comparisons.warnings());
    List<String> notes = new ArrayList<>(whys(rows));
    if (rows.stream().anyMatch(row -> row.is(Comparison.Verdict.SAME))) {
      notes.add("Same means that the whole interval is within " + comparisons.threshold() + ".");
    }
    if (rows.stream().anyMatch(Pair::mediansMislead)) {
      notes.add(
          "A range is that of the runs, where the machine drifted so that their medians would"
              + " mislead.");
    }
    rows.stream()
        .flatMap(row -> Stream.of(row.cell().implementation(), row.base().implementation()))
        .distinct()
        .forEach(one -> one.variant().ifPresent(variant -> notes.add(explained(one, variant))));
    rows.stream()
        .flatMap(pair -> FlagChange.describe(pair).stream())
        .distinct()
        .forEach(notes::add);
    if (!gated) {
      // With a gate, its message already lists the cells that were not judged.
      comparisons.unjudged().stream()
          .filter(one -> !one.isToldByItsRow())
          .forEach(one -> notes.add("Not compared: " + one.text() + "."));
    }
    return Optional.of(new Section("Changes", lead, table, notes));
  }

  /** A table of only the slower, faster and broken pairs, with at most {@code most} rows. */
  public static Section changes(Comparisons comparisons, int most) {
    List<Pair> changed =
        comparisons.rows().stream().filter(row -> row.isBroken() || row.differs()).toList();
    List<String> notes = new ArrayList<>(comparisons.warnings());
    notes.addAll(whys(changed.stream().limit(most).toList()));
    if (changed.size() > most) {
      notes.addFirst((changed.size() - most) + " more have changed, and are in summary.md.");
    }
    String lead = comparisons.rows().isEmpty() ? "Nothing was compared." : tally(comparisons);
    return new Section(
        "Did it change?", List.of(lead), table(changed.stream().limit(most).toList()), notes);
  }

  /**
   * If all rows compare the same two sides, their names are the headings. Otherwise each row has
   * them.
   */
  private static ReportTable table(List<Pair> rows) {
    Optional<String> base = shared(rows, Pair::baseName);
    Optional<String> judged = shared(rows, row -> row.cell().implementation().label());
    boolean withThreads = shared(rows, row -> "" + row.cell().cell().threads()).isEmpty();
    List<Entry> headings =
        Entry.all(
            "case",
            "pair",
            base.orElse("base"),
            judged.orElse("judged"),
            "ratio",
            "95% interval",
            "verdict");
    boolean named = base.isPresent() && judged.isPresent();
    return new ReportTable(
            "changes", headings, rows.stream().map(row -> row(row, named, withThreads)).toList())
        .withoutEmptyColumns();
  }

  private static List<String> whys(List<Pair> rows) {
    return rows.stream().flatMap(row -> Why.of(row).stream()).toList();
  }

  private static Optional<String> shared(List<Pair> rows, Function<Pair, String> name) {
    List<String> names = rows.stream().map(name).distinct().toList();
    return names.size() == 1 ? Optional.of(names.getFirst()) : Optional.empty();
  }

  private static String tally(Comparisons comparisons) {
    Map<String, Long> counts =
        comparisons.rows().stream()
            .collect(groupingBy(Pair::verdict, LinkedHashMap::new, Collectors.counting()));
    String tally =
        counts.entrySet().stream().map(c -> c.getValue() + " " + c.getKey()).collect(joining(", "));
    return "Of " + Units.counted(comparisons.rows().size(), "cell") + " compared: " + tally + ".";
  }

  private static List<Entry> row(Pair pair, boolean named, boolean withThreads) {
    Shift shift = pair.shift();
    Measure figure = pair.figure();
    Implementation implementation = pair.cell().implementation();
    String threads =
        withThreads ? ", " + Units.counted(pair.cell().cell().threads(), "thread") : "";
    boolean bad = pair.isBroken() || pair.is(Comparison.Verdict.SLOWER);
    boolean hasRatio = !pair.isBroken() && figure != CommonMeasure.OUTCOME && !pair.isOnlySmoke();
    return List.of(
        Entry.of(pair.ofCase().name() + threads).heading(implementation).from(pair.cell()),
        Entry.of(named ? "" : implementation.label() + " against " + pair.baseName()),
        figureOf(pair, pair.base()),
        figureOf(pair, pair.cell()),
        hasRatio
            ? Entry.number(figure.times(shift.ratio()), pair.doubts(), false, Double.NaN)
            : Entry.EMPTY,
        Entry.of(hasRatio ? figure.timesBetween(shift.low(), shift.high()) : ""),
        Entry.toned(pair.verdict(), remark(pair), bad ? Tone.FAILED : Tone.PLAIN));
  }

  private static Entry figureOf(Pair pair, CellRuns side) {
    Measure figure = pair.figure();
    Sample sample = side.sample(figure);
    if (sample.isEmpty() || pair.isOnlySmoke()) {
      return Entry.EMPTY;
    }
    String text =
        pair.mediansMislead()
            ? figure.format(sample.min()) + " – " + figure.format(sample.max())
            : figure.format(sample.median());
    return Entry.number(text, side.doubts(figure), false, Double.NaN).from(side);
  }

  private static String remark(Pair row) {
    if (row.isCold()) {
      return "no warm-up, so no verdict";
    }
    if (!row.is(Comparison.Verdict.UNCLEAR)) {
      return "";
    }
    if (row.lacksFigure()) {
      return "a figure is missing";
    }
    double runs = row.comparison().runsNeeded();
    if (!(runs <= Shift.MOST_RUNS)) {
      return "too near the threshold to decide";
    }
    return (row.shift().isTested() ? "about " : "at least ")
        + Math.round(runs)
        + " runs would decide";
  }

  private static String explained(Implementation one, Meta.Variant variant) {
    return one.label() + " is " + variant.base() + " " + Glossary.changeOf(variant) + ".";
  }
}
