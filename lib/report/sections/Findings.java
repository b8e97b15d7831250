package lib.report.sections;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import lib.report.model.CaseKey;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.Contender;
import lib.report.model.Glossary;
import lib.report.model.Pair;
import lib.report.sections.Section.Finding;
import lib.results.Metrics;

/**
 * Chooses what a report says in words: a user's own code, the widest leads whose cause the results
 * bear out, where such a lead shrinks, and what a waiting task costs.
 */
final class Findings {
  private static final int MOST = 5;
  private static final int MOST_EXPLAINED = 3;

  private final View view;
  private final String base;
  private final List<CaseRow> rows;
  private final List<Contender> tabled;
  private final List<Finding> found = new ArrayList<>();

  /** One implementation against another in one kind of work, with its worst pair first. */
  private record Span(Kind kind, List<Pair> pairs) {
    Pair clearest() {
      return Collections.max(pairs, Comparator.comparingDouble(Findings::widthOf));
    }

    double width() {
      return widthOf(clearest());
    }

    double middle() {
      return Math.sqrt(pairs.getFirst().shift().ratio() * pairs.getLast().shift().ratio());
    }

    CaseRow row() {
      return kind.rows().getFirst();
    }
  }

  private Findings(View view) {
    this.view = view;
    this.base = view.base();
    // A sweep has answers of its own.
    List<CaseResults> swept =
        view.model().sweeps().stream().flatMap(it -> it.cases().stream()).toList();
    Set<CaseKey> keys = swept.stream().map(CaseResults::key).collect(toSet());
    this.rows =
        view.rows().stream()
            .filter(it -> !keys.contains(it.ofCase().key()) && !isMemory(it))
            .toList();
    this.tabled = Kind.columns(view);
  }

  static List<Finding> of(View view) {
    var findings = new Findings(view);
    List<Contender> left = new ArrayList<>(view.others());
    // A variant is in the table of changes.
    left.removeIf(one -> one.base().isPresent() || one.isBaseline());
    left.stream().filter(one -> !Glossary.knows(one)).forEach(findings::extremes);
    left.removeIf(one -> !Glossary.knows(one));
    left.removeAll(findings.explain(left));
    List<Finding> memory = findings.memory().stream().toList();
    left.forEach(findings::extremes);
    return Stream.concat(findings.found.stream().limit(MOST - memory.size()), memory.stream())
        .toList();
  }

  /** A sentence speaks of a kind only if the table of kinds has its number. */
  private List<Span> spansOf(Contender one, String against) {
    return Kind.allOf(rows, tabled.contains(one)).stream()
        .map(kind -> new Span(kind, kind.pairs(one, against)))
        .filter(span -> span.pairs.stream().anyMatch(pair -> pair.shift().isTested()))
        .toList();
  }

  /** Its best and its worst kind of work. Tuned code is set against its own stock runtime. */
  private void extremes(Contender one) {
    boolean ownStock =
        one.isTuned() && view.rival().isEmpty() && !spansOf(one, one.stock()).isEmpty();
    List<Span> spans = new ArrayList<>(spansOf(one, ownStock ? one.stock() : base));
    spans.sort(Comparator.comparingDouble(Span::middle));
    if (spans.isEmpty()) {
      return;
    }
    List<Span> ends = spans.getFirst().width() > spans.getLast().width() ? spans : spans.reversed();
    Pair clearest = ends.getFirst().clearest();
    boolean isOwn = !Glossary.knows(one) || !Glossary.knows(clearest.base().contender());
    String why = Why.measured(clearest).filter(_ -> isOwn).map(cause -> cause + " ").orElse("");
    add(ends.getFirst(), why + (ends.size() > 1 ? sentence(ends.getLast()) : ""));
  }

  /** Adds each one's widest explained lead, in a kind of its own. Returns those that have one. */
  private List<Contender> explain(List<Contender> candidates) {
    Map<Contender, Span> chosen = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (Contender one : candidates) {
      List<Span> spans = new ArrayList<>(spansOf(one, base));
      spans.removeIf(span -> taken.contains(span.kind.title()) || evidenceIn(span).isEmpty());
      if (!one.isTuned() && !spans.isEmpty() && chosen.size() < MOST_EXPLAINED) {
        Span widest = Collections.max(spans, Comparator.comparingDouble(Span::width));
        chosen.put(one, widest);
        taken.add(widest.kind.title());
      }
    }
    boolean hasNarrowed = false;
    Comparator<Span> asInTables = Comparator.comparingInt(span -> rows.indexOf(span.row()));
    for (Span span : chosen.values().stream().sorted(asInTables).toList()) {
      add(span, evidenceIn(span).orElseThrow());
      hasNarrowed = hasNarrowed || narrow(span);
    }
    return List.copyOf(chosen.keySet());
  }

  /** The cause, if one side is ahead in every case and half of them bear it out. */
  private static Optional<String> evidenceIn(Span span) {
    List<Pair> shown = span.pairs.stream().filter(pair -> Why.declared(pair).isPresent()).toList();
    boolean agree = span.pairs.stream().map(Pair::verdict).distinct().count() == 1;
    return shown.stream()
        .filter(_ -> agree && 2 * shown.size() >= span.pairs.size())
        .max(Comparator.comparingDouble(Findings::widthOf))
        .map(Why::evidence);
  }

  /** Adds the kind in the same table where the same two are closest, if that is much closer. */
  private boolean narrow(Span wide) {
    Optional<Span> closest =
        spansOf(wide.clearest().cell().contender(), base).stream()
            .filter(span -> span.row().group().equals(wide.row().group()))
            .filter(span -> 3 * span.width() < wide.width())
            .min(Comparator.comparingDouble(Span::width));
    closest.ifPresent(span -> add(span, ""));
    return closest.isPresent();
  }

  private void add(Span span, String more) {
    found.add(Finding.of(sentence(span), more.strip(), span.clearest()));
  }

  private String sentence(Span span) {
    String where =
        view.model().threadCounts().size() > 1 ? ", " + CaseRow.where(span.kind.rows()) : "";
    return span.kind.title() + where + ": " + Claims.of(span.pairs) + ".";
  }

  /** The row that has the most runtimes, and then the others of a task's memory. */
  private Optional<Finding> memory() {
    List<CaseRow> all =
        view.rows().stream()
            .filter(row -> isMemory(row) && weighed(row).size() > 1)
            .filter(row -> weighed(row).stream().anyMatch(cell -> cell.cell().impl().equals(base)))
            .toList();
    return all.stream()
        .max(Comparator.comparingInt(row -> weighed(row).size()))
        .map(
            fullest -> {
              Stream<CaseRow> others =
                  all.stream()
                      .filter(
                          row ->
                              !row.equals(fullest) && row.metric().equals(Metrics.BYTES_PER_TASK));
              return new Finding(
                  weights(fullest),
                  others.limit(2).map(this::weights).collect(joining(" ")),
                  weighed(fullest));
            });
  }

  private String weights(CaseRow row) {
    String where = view.model().threadCounts().size() > 1 ? " " + CaseRow.where(List.of(row)) : "";
    return row.title()
        + where
        + " was "
        + weighed(row).stream()
            .map(
                cell ->
                    Figures.of(cell, row.metric()).marked() + " for " + cell.contender().title())
            .collect(joining(", "))
        + ".";
  }

  private static List<CellRuns> weighed(CaseRow row) {
    return row.cells().values().stream()
        .filter(
            cell -> cell.has(row.metric()) && !cell.contender().isTuned() && !cell.set().isSmoke())
        .limit(MOST)
        .toList();
  }

  private static boolean isMemory(CaseRow row) {
    return row.ofCase().figure().equals(Metrics.BYTES_PER_TASK);
  }

  /** The logarithm of the lead of either side. */
  private static double widthOf(Pair pair) {
    return Math.abs(Math.log(pair.shift().ratio()));
  }
}
