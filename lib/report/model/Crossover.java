package lib.report.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import lib.harness.Durations;
import lib.results.Meta;
import lib.stats.Lead;

/**
 * Two rivals along a sweep of {@code work}, and the work from which the lead of either is small.
 *
 * @param steps in rising order of work
 */
public record Crossover(Sweep sweep, List<Step> steps) {
  /** The two rivals at one amount of work. */
  public record Step(Pair pair) {
    public Lead lead() {
      return new Lead(pair.shift());
    }

    /** NaN for a count of steps in results that did not time a step. */
    public double nanos() {
      if (!value().matches("\\d+")) {
        return Durations.parse(value()).stream().asDoubleStream().findAny().orElse(Double.NaN);
      }
      double step = pair.cell().set().plan().map(Meta.Plan::stepNs).orElse(Double.NaN);
      return value().equals("0") ? 0 : Double.parseDouble(value()) * step;
    }

    /** Such as {@code 3 µs}. */
    public String text() {
      return nanos() > 0
          ? Units.time(nanos()).replaceFirst("(\\.\\d*[1-9])0+ |\\.0+ ", "$1 ")
          : value() + " steps";
    }

    private String value() {
      return pair.ofCase().key().params().getOrDefault(Lead.WORK, "0");
    }
  }

  /** One for each implementation and thread count that shares two amounts of work with the base. */
  public static List<Crossover> against(String base, ReportModel model) {
    List<Contender> measured =
        model.contenders().stream()
            .filter(one -> !one.set().isSuite() && !one.set().isSmoke())
            .toList();
    List<Crossover> all = new ArrayList<>();
    for (Sweep sweep : model.sweeps()) {
      if (sweep.param().equals(Lead.WORK)) {
        for (Contender one : measured) {
          for (int threads : model.threadCounts().reversed()) {
            List<Step> steps = stepsOf(sweep, one, threads, base, model);
            if (steps.size() > 1) {
              all.add(new Crossover(sweep, steps));
            }
          }
        }
      }
    }
    return all;
  }

  private static List<Step> stepsOf(
      Sweep sweep, Contender one, int threads, String base, ReportModel model) {
    List<Step> steps = new ArrayList<>();
    for (CaseResults ofCase : sweep.cases()) {
      List<CellRuns> cells =
          ofCase.ranking(one.set(), threads).map(Ranking::cells).orElse(List.of());
      cellOf(one.impl(), cells)
          .flatMap(
              cell ->
                  cellOf(base, cells)
                      .flatMap(rival -> Pair.ofRivals(ofCase, model.judge(), cell, rival)))
          .ifPresent(pair -> steps.add(new Step(pair)));
    }
    return steps;
  }

  private static Optional<CellRuns> cellOf(String impl, List<CellRuns> cells) {
    return cells.stream().filter(cell -> cell.cell().impl().equals(impl)).findAny();
  }

  /** Any of its pairs, for the names of its two sides. */
  public Pair sides() {
    return steps.getFirst().pair();
  }

  /** The least work from which no lead is large, provided that one is shown to be small there. */
  public Optional<Step> from() {
    return surelyFrom().map(_ -> closeSteps().getFirst());
  }

  /** The upper end of its range. */
  public Optional<Step> surelyFrom() {
    return closeSteps().stream().filter(step -> step.lead().isSurelySmall()).findFirst();
  }

  /** The lower end of its range: the most work with a lead that is shown to be large. */
  public Optional<Step> surelyAbove() {
    return steps.reversed().stream().filter(step -> step.lead().isSurelyLarge()).findFirst();
  }

  /** The side that is ahead at the most work with a large lead, if there is any. */
  public Optional<CellRuns> leader() {
    return steps.reversed().stream()
        .filter(step -> step.lead().seemsLarge())
        .findFirst()
        .map(step -> step.pair.shift().ratio() > 1 ? step.pair.cell() : step.pair.base());
  }

  private List<Step> closeSteps() {
    return steps.reversed().stream()
        .takeWhile(step -> !step.lead().seemsLarge())
        .toList()
        .reversed();
  }
}
