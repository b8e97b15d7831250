package lib.report.sections;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import lib.report.compare.Comparisons;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Implementation;
import lib.report.model.MeanRatio;
import lib.report.model.Measure;
import lib.report.model.Pair;
import lib.report.model.Sized;
import lib.report.model.Sweep;
import lib.report.sections.ReportAnswer.Sentence;
import lib.results.Status;
import lib.results.Tier;
import lib.stats.Comparison;
import lib.stats.Load;

/**
 * Builds the questions at the top of a report, leaving out those that the results cannot answer.
 */
public final class Answers {
  private static final Set<String> THREADS = Set.of("virtual", "platform");

  private final View view;
  private final String base;
  private final List<Implementation> others;
  private final List<CaseRow> averaged;

  private Answers(View view) {
    this.view = view;
    this.base = view.base();
    this.others =
        view.others().stream().filter(one -> one.base().isEmpty() && !one.isBaseline()).toList();
    this.averaged = Overview.averaged(view.rows());
  }

  /** All answers, of which a report shows the first few. Changes, loads and sweeps come first. */
  public static List<ReportAnswer> of(View view, Contents contents) {
    if (view.model().isSuite()) {
      // The table of changes is the whole answer.
      return List.of();
    }
    var answers = new Answers(view);
    List<ReportAnswer> all =
        new ArrayList<>(
            List.of(
                change(contents.comparisons()), load(contents.sized()), Crossovers.answer(view)));
    view.model().sweeps().stream()
        .filter(sweep -> !sweep.param().equals(Load.RATE))
        .findFirst()
        .map(answers::sweep)
        .ifPresent(all::add);
    all.addAll(answers.choices());
    return all.stream().filter(answer -> !answer.parts().isEmpty()).toList();
  }

  /** The comparisons are sorted with the worst change first, so the answer opens with that. */
  private static ReportAnswer change(Comparisons comparisons) {
    List<Pair> pairs =
        comparisons.rows().stream()
            .filter(
                pair ->
                    pair.isBroken()
                        || (pair.cell().wasRun()
                            && !pair.isCold()
                            && !pair.lacksFigure()
                            && !pair.isOnlySmoke()))
            .toList();
    // Put the largest improvement second, so that both directions are shown.
    List<Pair> ordered = new ArrayList<>(pairs);
    pairs.stream()
        .skip(1)
        .filter(pair -> pair.is(Comparison.Verdict.FASTER))
        .findFirst()
        .filter(ordered::remove)
        .ifPresent(best -> ordered.add(1, best));
    List<Sentence> parts =
        ordered.stream()
            .map(pair -> Sentence.of(Claims.ofChange(pair), pair.cell().implementation()))
            .toList();
    return new ReportAnswer("Did it change?", parts, 2);
  }

  private static ReportAnswer load(List<Sized> sized) {
    List<Sentence> parts = new ArrayList<>();
    for (Sized one :
        sized.stream().filter(it -> it.service().equals(sized.getFirst().service())).toList()) {
      Implementation about = one.implementation();
      String rate = one.best().map(best -> highestRate(one, best)).orElse("no tested rate");
      parts.add(Sentence.of(about.label() + " carries " + rate + ".", about));
    }
    String target = sized.stream().findFirst().map(one -> one.service().target()).orElse("");
    return new ReportAnswer("What load keeps p99 within " + target + "?", parts, 3);
  }

  private static String highestRate(Sized sized, CellRuns best) {
    String next =
        sized
            .beyond()
            .map(cell -> "fails at " + Sized.rateOf(cell))
            .orElse("no tested rate failed in every run");
    String mark = ReportTable.markFor(best.doubts(CommonMeasure.P99_NS));
    return Sized.rateOf(best) + " requests a second" + mark + ", and " + next;
  }

  /**
   * Each implementation's ratio to the base at both ends of the sweep, then the base's own figures.
   */
  private ReportAnswer sweep(Sweep sweep) {
    List<CaseRow> rows =
        view.rows().stream()
            .filter(row -> sweep.cases().contains(row.ofCase()))
            .filter(row -> row.measure().equals(row.ofCase().figure()))
            .toList();
    if (rows.size() < 2) {
      return new ReportAnswer("", List.of(), 0);
    }
    CaseRow last = rows.getLast();
    CaseRow first =
        rows.stream().filter(row -> row.threads().equals(last.threads())).findFirst().orElseThrow();
    List<Sentence> parts = new ArrayList<>();
    for (Implementation one :
        Shortlist.forChart(List.of(first)).stream()
            .sorted(Comparator.comparing(it -> it.impl().equals(base)))
            .toList()) {
      trend(one, sweep, first, last).ifPresent(parts::add);
    }
    return new ReportAnswer(
        "How does " + sweep.name() + " depend on " + sweep.param() + "?", parts, 2);
  }

  /** Empty unless it has a figure at both ends. */
  private Optional<Sentence> trend(Implementation one, Sweep sweep, CaseRow first, CaseRow last) {
    boolean isBase = one.impl().equals(base);
    List<String> ends = new ArrayList<>();
    for (CaseRow row : List.of(first, last)) {
      boolean hasFigure =
          isBase
              ? row.cellOf(one).filter(cell -> cell.has(row.measure())).isPresent()
              : row.pair(one, base).isPresent();
      if (!hasFigure || one.set().isSmoke()) {
        return Optional.empty();
      }
      ends.add(row.ratio(one, base).marked() + " at " + sweep.tick(row.ofCase()));
    }
    String what =
        (isBase ? "" : " against " + base)
            + (first.measure() == CommonMeasure.RATE ? "" : ", in " + first.measure().noun() + ",");
    String text =
        "%s%s goes from %s to %s.".formatted(one.label(), what, ends.getFirst(), ends.getLast());
    return Optional.of(Sentence.of(text, one));
  }

  private List<ReportAnswer> choices() {
    Predicate<Implementation> own = one -> !Glossary.knows(one);
    Predicate<Implementation> threads =
        one -> THREADS.contains(base) && THREADS.contains(one.impl());
    List<Implementation> left = new ArrayList<>(others);
    List<ReportAnswer> answers = new ArrayList<>();
    answers.add(ask("Which is better?", own, left, 2));
    answers.add(ask("Virtual or OS threads?", threads, left, 2));
    ReportAnswer stock =
        ask(
            "How does the stock JVM compare?",
            one -> one.isJvm() && one.tier() == Tier.STOCK,
            left,
            2);
    answers.add(
        ask("Would a library help?", one -> one.isJvm() && one.tier() == Tier.LIBRARY, left, 2));
    List<Implementation> rewrites =
        left.stream().filter(one -> !one.isJvm() && one.tier() != Tier.TUNED).toList();
    String languages =
        rewrites.stream()
            .map(Implementation::languageName)
            .distinct()
            .limit(2)
            .sorted()
            .collect(joining(" or "));
    answers.add(ask("Would " + languages + " be faster?", rewrites::contains, left, 2));
    // Use the tables' order, so that tuned Java is named together with tuned Go and Rust.
    List<Implementation> tuned = Shortlist.forTable(view.rows(), Optional.empty());
    left.sort(Comparator.comparingInt(tuned::indexOf));
    answers.add(ask("What does tuning buy?", one -> one.tier() == Tier.TUNED, left, 3));
    answers.add(memory());
    answers.add(THREADS.contains(base) ? answers.size() : 1, stock);
    return answers;
  }

  /** Answers with the implementations that match, and removes them from {@code left}. */
  private ReportAnswer ask(
      String question, Predicate<Implementation> isAbout, List<Implementation> left, int most) {
    List<Sentence> parts = new ArrayList<>();
    for (Implementation one : left.stream().filter(isAbout).toList()) {
      left.remove(one);
      Overview.mean(averaged, one, base)
          .filter(mean -> mean.pairs().stream().anyMatch(pair -> pair.shift().isTested()))
          .map(Answers::aboutMean)
          .ifPresent(parts::add);
    }
    return new ReportAnswer(question, parts, most);
  }

  private static Sentence aboutMean(MeanRatio mean) {
    Pair any = mean.pairs().getFirst();
    List<Implementation> about = List.of(any.cell().implementation(), any.base().implementation());
    String why = Claims.namedIn(mean).flatMap(Why::of).orElse("");
    return new Sentence(about, Claims.sentence(mean), Claims.afterthought(mean), why);
  }

  /** Each implementation's memory for a task, at the largest size at which it was measured. */
  private ReportAnswer memory() {
    List<CaseRow> rows =
        view.rows().stream().filter(row -> row.measure() == CommonMeasure.BYTES_PER_TASK).toList();
    List<Sentence> parts = new ArrayList<>();
    List<String> named = List.of(base, "platform", "go", "tokio");
    List<Implementation> shown =
        Shortlist.forTable(rows, Optional.of(base)).stream()
            .filter(one -> !one.set().isSmoke())
            .sorted(Comparator.comparing(one -> !named.contains(one.impl())))
            .toList();
    for (Implementation one : shown) {
      rows.reversed().stream()
          .flatMap(row -> row.cellOf(one).stream())
          .filter(cell -> cell.is(Status.OK))
          .findFirst()
          .flatMap(Answers::weight)
          .ifPresent(weight -> parts.add(Sentence.of(one.label() + " holds " + weight + ".", one)));
    }
    return new ReportAnswer("What does a waiting task cost?", parts, 4);
  }

  private static Optional<String> weight(CellRuns cell) {
    boolean heap = cell.entrant().hasOnlyHeapFigure();
    Measure measure = heap ? CommonMeasure.HEAP_BYTES_PER_TASK : CommonMeasure.BYTES_PER_TASK;
    String mark = ReportTable.markFor(cell.doubts(measure));
    return Optional.of(measure.format(cell.median(measure)) + mark + (heap ? " of live heap" : ""))
        .filter(_ -> cell.has(measure));
  }
}
