package lib.report.sections;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Sized;
import lib.report.model.Units;
import lib.report.sections.ReportTable.Entry;
import lib.report.sections.ReportTable.Tone;
import lib.report.sections.Section.Finding;
import lib.results.Figure;
import lib.results.Metric;
import lib.results.Metrics;
import lib.results.Status;
import lib.stats.Load;

/** The highest tested rate at which each model meets the latency target, and why others fail. */
final class Sizing {
  private Sizing() {}

  static List<Section> sections(List<Sized> all) {
    List<Section> sections = new ArrayList<>();
    all.stream()
        .collect(groupingBy(Sized::service, LinkedHashMap::new, toList()))
        .forEach(
            (service, models) ->
                sections.addAll(List.of(highest(service, models), failures(models))));
    return sections;
  }

  private static Section highest(Sized.Service service, List<Sized> models) {
    List<Entry> headings = new ArrayList<>(Entry.all("model", "highest that passed", "limited by"));
    headings.addAll(Entry.all("p99", "CPU/request", "peak in flight", "peak RSS"));
    var table = new ReportTable(headings, models.stream().map(Sizing::row).toList());
    List<String> notes =
        new ArrayList<>(models.stream().flatMap(one -> pinning(one).stream()).toList());
    notes.add(
        "The figures are at the highest rate that passed, and the limit is what was"
            + " saturated at the next. The service has "
            + service.paramsText()
            + ".");
    List<Finding> findings =
        Stream.concat(pool(models).stream(), models.stream().map(Sizing::finding)).toList();
    String title =
        "What load keeps p99 within %s on %s?"
            .formatted(service.target(), Units.counted(service.threads(), "CPU"));
    return new Section(title, List.of(), table.withoutEmptyColumns(), notes)
        .opening(findings, service.toString());
  }

  /** A full pool stops every model at the same rate, which says nothing of the models. */
  private static Optional<Finding> pool(List<Sized> models) {
    List<Sized> stopped =
        models.stream().filter(one -> one.limitedBy().equals(Load.Limit.SLOTS.words)).toList();
    String names = stopped.stream().map(one -> one.contender().title()).collect(joining(", "));
    String more =
        "Its downstream slots were full, so these rates say little about a model. A larger --param"
            + " pool tells the models apart.";
    return stopped.stream()
        .findFirst()
        .flatMap(Sized::next)
        .map(cell -> new Finding("The pool is the limit for " + names + ".", more, List.of(cell)));
  }

  private static Finding finding(Sized sized) {
    String mark = ReportTable.markFor(sized.best().map(it -> it.doubts(Metrics.P99)).orElse(""));
    String rate =
        sized
            .best()
            .map(best -> Sized.rateOf(best) + " requests a second" + mark)
            .orElse("none of the tested rates");
    String more =
        sized
            .next()
            .map(next -> "At " + Sized.rateOf(next) + "/s, " + broken(sized, next) + ".")
            .orElse("No higher rate was tested.");
    String lower =
        sized.rising().stream()
            .takeWhile(cell -> sized.best().filter(best -> !best.equals(cell)).isPresent())
            .filter(cell -> !sized.passes(cell))
            .map(cell -> Sized.rateOf(cell) + "/s")
            .collect(joining(" and "));
    return new Finding(
        sized.contender().heading()
            + " carried "
            + rate
            + (lower.isEmpty() ? "." : ", but failed at " + lower + "."),
        more,
        List.of(sized.best().or(sized::next).orElseThrow()));
  }

  private static Optional<String> pinning(Sized sized) {
    return sized
        .pinned()
        .map(
            wait ->
                "Why: at %s/s, %s had %s of its %s pinned on average%s."
                    .formatted(
                        Sized.rateOf(sized.next().orElseThrow()),
                        sized.contender().title(),
                        Units.rounded(wait.threads()),
                        Units.counted(sized.service().threads(), "carrier"),
                        wait.frame().isEmpty() ? "" : ", at " + wait.frame()));
  }

  private static List<Entry> row(Sized sized) {
    List<Entry> row =
        new ArrayList<>(List.of(Entry.of(sized.contender().heading()).heading(sized.contender())));
    Entry limit = Entry.of(sized.limitedBy());
    if (sized.best().isEmpty()) {
      row.addAll(
          List.of(Entry.toned("none", "", Tone.FAILED), limit.from(sized.next().orElseThrow())));
      row.addAll(Collections.nCopies(4, Entry.EMPTY));
      return row;
    }
    CellRuns cell = sized.best().get();
    Load load = sized.loadOf(cell);
    String passed =
        load.runs().size() - load.misses() + " of " + Units.counted(load.runs().size(), "run");
    row.addAll(
        List.of(
            Entry.of(Sized.rateOf(cell) + "/s", passed).from(cell),
            sized.next().map(limit::from).orElse(limit)));
    row.add(
        Entry.number(Units.time(load.p99Nanos()), cell.doubts(Metrics.P99), Double.NaN).from(cell));
    for (Metric metric :
        List.of(Metrics.CPU_PER_OP, cell.metricOf(new Figure("most_alive")), Metrics.PEAK_RSS)) {
      row.add(cell.has(metric) ? Figures.of(cell, metric) : Entry.EMPTY);
    }
    return row;
  }

  private static Section failures(List<Sized> models) {
    List<List<Entry>> rows = new ArrayList<>();
    for (Sized sized : models) {
      for (CellRuns cell : sized.rising().stream().filter(one -> !sized.passes(one)).toList()) {
        Optional<Load> load = Optional.of(cell).filter(one -> one.is(Status.OK)).map(sized::loadOf);
        rows.add(
            List.of(
                Entry.of(sized.contender().heading()).heading(sized.contender()),
                Entry.of(Sized.rateOf(cell) + "/s", load.map(Sizing::runs).orElse("")).from(cell),
                Entry.of(broken(sized, cell)),
                Entry.of(load.map(Sizing::busy).orElse(""))));
      }
    }
    return new Section(
        "Rates that failed",
        List.of(),
        new ReportTable(Entry.all("model", "rate", "the rule that it broke", "how busy"), rows),
        List.of());
  }

  private static String broken(Sized sized, CellRuns cell) {
    if (!cell.is(Status.OK)) {
      return "its run ended as " + cell.status();
    }
    Load load = sized.loadOf(cell);
    return load.broken().stream().map(rule -> broken(rule, load)).collect(joining("; "));
  }

  private static String broken(Load.Rule rule, Load load) {
    return switch (rule) {
      case LATENCY -> "p99 was " + Units.time(load.p99Nanos()) + ", over the target";
      case FAILURES ->
          "%.1f%% of the requests failed, over %.0f%%"
              .formatted(load.failedPct(), Load.MOST_FAILED_PCT);
      case BACKLOG ->
          "the backlog grew by %.1f%% of the arrivals, over %.0f%%"
              .formatted(load.growthPct(), Load.MOST_GROWTH_PCT);
      case DEMAND ->
          "it needed %.1f%% of the %s, where the limit is %.0f%%"
              .formatted(load.demandPct(), load.busiest().words, Load.MOST_DEMAND_PCT);
    };
  }

  private static String runs(Load load) {
    int spoiled = load.made().size() - load.unspoiled().size();
    return load.misses()
        + " of "
        + Units.counted(load.runs().size(), "run")
        + (spoiled > 0 ? ", " + spoiled + " spoiled" : "");
  }

  private static String busy(Load load) {
    return Stream.of(
            share("CPUs", load.cpusPct(), 0),
            share("other load", load.othersPct(), Load.CROWDED_PCT),
            share("slots", load.slotsPct(), 0),
            share("threads", load.handlersPct(), 0),
            share("threw", load.threwPct(), 0.5),
            Optional.of("generator " + Units.time(load.metric("lag_p99_ns")) + " late")
                .filter(_ -> load.hasLateGenerator()))
        .flatMap(Optional::stream)
        .collect(joining(", "));
  }

  private static Optional<String> share(String resource, double percent, double least) {
    return Optional.of(resource + " " + Math.round(percent) + "%").filter(_ -> percent >= least);
  }
}
