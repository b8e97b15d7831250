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
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import lib.report.compare.Comparisons;
import lib.report.compare.FlagChange;
import lib.report.compare.Unpaired;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Glossary;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.results.Cell;
import lib.results.Meta;
import lib.results.Metric;
import lib.results.Metrics;
import lib.stats.Comparison;
import lib.stats.Judge;
import lib.stats.Sample;
import lib.stats.Screen;
import lib.stats.Shift;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** The table of changes: each variant against its base, or each cell against the baseline. */
public final class ComparisonTable {
  private static final int MOST_NAMED = 20;

  private ComparisonTable() {}

  public static Optional<Section> section(
      ReportModel model, Comparisons comparisons, boolean gated) {
    List<Pair> rows = comparisons.rows();
    // Hazard cases have their own table, so only a gate's tested verdicts need this one.
    if (rows.stream().allMatch(row -> row.ofCase().isHazard() && !(gated && row.shift().isTested()))
        && comparisons.unpaired().isEmpty()) {
      return Optional.empty();
    }
    // A suite may have hundreds, which compare.csv and details.md list.
    ReportTable table =
        table(model, rows.stream().filter(row -> !row.is(Comparison.Verdict.SCREENED)).toList());
    List<String> lead = new ArrayList<>(List.of(tally(model, comparisons)));
    lead.add("The threshold is " + comparisons.threshold() + ".");
    lead.addAll(comparisons.warnings());
    List<String> notes = new ArrayList<>(whys(rows));
    notes.addAll(aboutTheRest(model, comparisons));
    if (rows.stream().anyMatch(row -> row.shift().isTested())) {
      notes.add(
          "Slower and faster mean a change past the threshold that noise does not explain. Same"
              + " means that the whole interval is within it, and unclear is neither.");
    }
    rows.stream().flatMap(row -> Claims.ifPaired(row).stream()).distinct().forEach(notes::add);
    if (rows.stream().anyMatch(Pair::mediansMislead)) {
      notes.add(
          "A range is that of the runs, where the machine drifted so that their medians would"
              + " mislead.");
    }
    rows.stream()
        .flatMap(row -> Stream.of(row.cell().contender(), row.base().contender()))
        .distinct()
        .forEach(
            one ->
                one.variant()
                    .filter(
                        variant -> !model.isSuite() || !variant.flag().equals("classpath-variant"))
                    .ifPresent(variant -> notes.add(explained(one, variant))));
    rows.stream()
        .flatMap(pair -> FlagChange.describe(pair).stream())
        .distinct()
        .forEach(notes::add);
    if (!gated) {
      // With a gate, its message already lists the cells that were not judged.
      comparisons.unjudged().stream()
          .filter(one -> !one.isToldByItsRow())
          .forEach(one -> notes.add("Not compared: " + one.text() + "."));
      comparisons.unpaired().stream()
          .filter(one -> !one.why().isEmpty())
          .forEach(one -> notes.add("Not compared: " + one.text() + "."));
    }
    return Optional.of(new Section("Changes", lead, table, notes));
  }

  /**
   * The same for a comment: at most {@code most} of the pairs that are not the same, worst first.
   */
  public static Section brief(ReportModel model, Comparisons comparisons, int most) {
    List<Pair> notable =
        comparisons.rows().stream()
            .filter(row -> !row.is(Comparison.Verdict.SAME) && !row.is(Comparison.Verdict.SCREENED))
            .toList();
    List<Pair> listed = notable.stream().limit(most).toList();
    List<String> notes = new ArrayList<>(whys(listed));
    notes.addAll(aboutTheRest(model, comparisons));
    notes.addAll(comparisons.warnings());
    if (notable.size() > most) {
      notes.addFirst((notable.size() - most) + " more are in summary.md.");
    }
    return new Section(
        "Did it change?", List.of(tally(model, comparisons)), table(model, listed), notes);
  }

  /** Such as {@code Compared new with old.jar in 3 benchmarks: 1 slower, 2 same.} */
  private static String tally(ReportModel model, Comparisons comparisons) {
    List<Pair> rows = comparisons.rows();
    Map<String, Long> counts =
        Stream.concat(
                rows.stream().map(Pair::verdict),
                comparisons.unpaired().stream().map(Unpaired::kind).sorted().map(String::valueOf))
            .collect(groupingBy(verdict -> verdict, LinkedHashMap::new, Collectors.counting()));
    String tally =
        counts.entrySet().stream().map(c -> c.getValue() + " " + c.getKey()).collect(joining(", "));
    if (rows.isEmpty()) {
      return tally.isEmpty()
          ? "Nothing was compared."
          : "Nothing was measured side by side: " + tally + ".";
    }
    String sides =
        shared(rows, row -> row.cell().contender().label() + " with " + row.baseLabel())
            .map(both -> both + " in ")
            .orElse("");
    return "Compared "
        + sides
        + Units.counted(rows.size() + comparisons.unpaired().size(), model.noun())
        + ": "
        + tally
        + ".";
  }

  /** What is known of those that the table leaves out. */
  private static List<String> aboutTheRest(ReportModel model, Comparisons comparisons) {
    List<String> lines = new ArrayList<>();
    List<Judge.Sides> screened =
        comparisons.rows().stream()
            .filter(row -> row.is(Comparison.Verdict.SCREENED))
            .map(Pair::sides)
            .toList();
    if (!screened.isEmpty()) {
      var screen =
          new Screen(
              comparisons.rows().stream().map(Pair::sides).toList(), comparisons.thresholdPct());
      lines.add(
          "A screened %s had only a first look, which would catch a slowdown of about %.0f%% 9 times in 10."
              .formatted(model.noun(), screen.caughtPct(screened)));
    }
    if (!comparisons.unpaired(Unpaired.Kind.UNTOUCHED).isEmpty()) {
      lines.add("An untouched benchmark runs none of the code that differs between the builds.");
    }
    for (Unpaired.Kind kind : List.of(Unpaired.Kind.ADDED, Unpaired.Kind.REMOVED)) {
      List<String> names =
          comparisons.unpaired(kind).stream().map(Unpaired::label).distinct().toList();
      String more =
          names.size() > MOST_NAMED
              ? "; and " + (names.size() - MOST_NAMED) + " more, in compare.csv"
              : "";
      if (!names.isEmpty()) {
        lines.add(
            StringUtils.capitalize(kind.toString())
                + ": "
                + names.stream().limit(MOST_NAMED).collect(joining("; "))
                + more
                + ".");
      }
    }
    return lines;
  }

  /**
   * If all rows compare the same two sides, their names are the headings. Otherwise each row has
   * them.
   */
  private static ReportTable table(ReportModel model, List<Pair> rows) {
    Optional<String> base = shared(rows, Pair::baseLabel);
    Optional<String> judged = shared(rows, row -> row.cell().contender().label());

    List<Entry> headings =
        new ArrayList<>(Entry.all(model.isSuite() ? "benchmark" : "case", "pair"));
    headings.addAll(Entry.all(base.orElse("base"), judged.orElse("judged"), "ratio"));
    headings.addAll(Entry.all("95% interval", "verdict", "allocation"));
    boolean named = base.isPresent() && judged.isPresent();
    return new ReportTable(headings, rows.stream().map(row -> row(row, named)).toList())
        .withoutEmptyColumns();
  }

  private static List<String> whys(List<Pair> rows) {
    return rows.stream()
        .flatMap(row -> Stream.of(changedCode(row), Why.ofChange(row)).flatMap(Optional::stream))
        .toList();
  }

  private static Optional<String> changedCode(Pair row) {
    List<Cell> sides = List.of(row.cell().stored(), row.base().stored());
    return row.cell().set().plan().stream()
        .flatMap(plan -> plan.reached().stream())
        .filter(reached -> row.is(Comparison.Verdict.SLOWER) && sides.contains(reached.cell()))
        .findFirst()
        .map(
            reached ->
                row.name()
                    + " runs this changed code: "
                    + String.join(", ", reached.changed())
                    + ".");
  }

  private static Optional<String> shared(List<Pair> rows, Function<Pair, String> name) {
    List<String> names = rows.stream().map(name).distinct().toList();
    return names.size() == 1 ? Optional.of(names.getFirst()) : Optional.empty();
  }

  private static List<Entry> row(Pair pair, boolean named) {
    Shift shift = pair.shift();
    Metric figure = pair.figure();
    Contender judged = pair.cell().contender();
    String interval =
        DoubleStream.of(shift.low(), shift.high())
            .map(pair::multiple)
            .filter(end -> !Double.isNaN(end))
            .sorted()
            .mapToObj(Units::plain)
            .collect(joining(" – "));
    boolean bad = pair.isBroken() || pair.is(Comparison.Verdict.SLOWER);
    boolean hasRatio =
        !pair.isBroken()
            && !pair.is(Comparison.Verdict.INCOMPARABLE)
            && !figure.equals(Metrics.OUTCOME)
            && !pair.isOnlySmoke();
    return List.of(
        Entry.of(pair.name()).heading(judged).from(pair.cell()),
        Entry.of(named ? "" : judged.label() + " against " + pair.baseLabel()),
        figureOf(pair, pair.base()),
        figureOf(pair, pair.cell()),
        hasRatio
            ? Entry.number(pair.times(), pair.doubts(), Double.NaN).from(pair.cell())
            : Entry.EMPTY,
        Entry.of(hasRatio ? interval : ""),
        Entry.toned(pair.verdict(), remark(pair), bad ? Tone.FAILED : Tone.PLAIN).from(pair.cell()),
        Entry.of(allocation(pair)));
  }

  /** Beside a change, it often shows the cause, and otherwise rules one out. */
  private static String allocation(Pair pair) {
    Metric bytes = Metrics.ALLOC_PER_OP;
    return pair.differs() && pair.base().has(bytes) && pair.cell().has(bytes)
        ? Units.of(bytes, pair.base().median(bytes))
            + " → "
            + Units.of(bytes, pair.cell().median(bytes))
            + "/op"
        : "";
  }

  private static Entry figureOf(Pair pair, CellRuns side) {
    Metric figure = pair.figure();
    Sample sample = pair.sampleOf(side);
    if (sample.isEmpty() || pair.isOnlySmoke()) {
      return Entry.EMPTY;
    }
    String highest = Units.of(figure, sample.max());
    String lowest =
        Strings.CS.removeEnd(
            Units.of(figure, sample.min()), " " + StringUtils.substringAfter(highest, " "));
    String text =
        pair.mediansMislead() ? lowest + " – " + highest : Units.of(figure, sample.median());
    return Entry.number(
            text + (figure.equals(Metrics.RATE) ? " ops/s" : ""), side.doubts(figure), Double.NaN)
        .from(side);
  }

  private static String remark(Pair row) {
    if (row.isCold()) {
      return "no warm-up, so no verdict";
    }
    if (!row.is(Comparison.Verdict.UNCLEAR)) {
      return "";
    }
    if (row.lacksFigure() || row.sides().isScreened()) {
      return row.lacksFigure() ? "a figure is missing" : "only a first look";
    }
    double runs = row.comparison().runsNeeded();
    if (!(runs <= Shift.MOST_RUNS)) {
      return "too near the threshold to decide";
    }
    return (row.shift().isTested() ? "about " : "at least ")
        + Math.round(runs)
        + " runs would decide";
  }

  private static String explained(Contender one, Meta.Variant variant) {
    if (one.set().isSuite() && variant.flag().equals("git-ref")) {
      return one.label() + " is commit " + variant.change() + ".";
    }
    String base = one.set().isSuite() ? "the same build" : variant.base();
    return one.label() + " is " + base + " " + Glossary.changeOf(variant) + ".";
  }
}
