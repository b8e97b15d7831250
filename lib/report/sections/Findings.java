package lib.report.sections;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lib.report.model.CaseResults;
import lib.report.model.CellRuns;
import lib.report.model.CommonMeasure;
import lib.report.model.Contender;
import lib.report.model.Ranking;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.report.model.Sweep;
import lib.report.model.Units;
import lib.results.Better;
import lib.results.Tier;
import lib.stats.Sample;
import lib.stats.Standing;

/** The sentences that open a report, from each case's top thread count. */
public final class Findings {
  /** More names than this in one sentence are counted instead. */
  private static final int MOST_NAMES = 4;

  private static final Side STOCK_JVM =
      new Side("stock JVM", c -> c.isJvm() && c.tier() == Tier.STOCK);
  private static final Side TUNED_JVM =
      new Side("tuned JVM", c -> c.isJvm() && c.tier() == Tier.TUNED);

  private final ReportedSet set;
  private final List<CaseResults> cases;
  private final List<Sweep> sweeps;

  /** Some implementations, for which the best of them stands in each case. */
  private record Side(String name, Predicate<Contender> includes) {
    static Side stock(String name, String impl) {
      return new Side("stock " + name, contender -> contender.impl().equals(impl));
    }

    static Side tuned(String name, String language) {
      return new Side(
          "tuned " + name, c -> c.language().equals(language) && c.tier() == Tier.TUNED);
    }

    /** A variant is its user's change, and stands for no tier. */
    Optional<CellRuns> best(Ranking ranking) {
      return ranking.rivals().stream()
          .filter(cell -> includes.test(cell.contender()) && cell.contender().base().isEmpty())
          .findFirst();
    }
  }

  /** Two sides' rates in one case. */
  private record Bout(String ofCase, CellRuns ours, CellRuns theirs) {
    double ratio() {
      return ours.sample(CommonMeasure.RATE)
          .ratioTo(theirs.sample(CommonMeasure.RATE), Better.HIGHER);
    }

    Verdict verdict() {
      Sample one = ours.sample(CommonMeasure.RATE);
      Sample other = theirs.sample(CommonMeasure.RATE);
      if (!one.hasInterval() || !other.hasInterval()) {
        return Verdict.UNTESTED;
      }
      if (Standing.of(List.of(one, other), Better.HIGHER).getFirst() == Standing.WINNER) {
        return Verdict.AHEAD;
      }
      return Standing.of(List.of(one, other), Better.HIGHER).getFirst() == Standing.BEHIND
          ? Verdict.BEHIND
          : Verdict.CLOSE;
    }
  }

  private enum Verdict {
    AHEAD,
    BEHIND,
    CLOSE,
    UNTESTED
  }

  private Findings(ReportModel model, ReportedSet set) {
    this.set = set;
    this.sweeps = Sweep.of(model);
    this.cases =
        model.cases().stream()
            .filter(t -> !t.isHazard() && t.ranking(set, CaseResults.TOP).isPresent())
            .toList();
  }

  /** A smoke run has none: its numbers are not for quoting. */
  public static List<String> of(ReportModel model) {
    return model.sets().stream()
        .filter(set -> !set.isSmoke())
        .flatMap(set -> new Findings(model, set).sentences().map(set::says))
        .toList();
  }

  private Stream<String> sentences() {
    List<Optional<String>> sentences =
        new ArrayList<>(
            List.of(
                duel(STOCK_JVM, Side.stock("Go", "go")),
                duel(STOCK_JVM, Side.stock("Tokio", "tokio")),
                duel(TUNED_JVM, Side.tuned("Go", "go")),
                duel(TUNED_JVM, Side.tuned("Rust", "rust"))));
    if (sentences.get(2).isEmpty() && sentences.get(3).isEmpty()) {
      sentences.add(duel(TUNED_JVM, STOCK_JVM));
    }
    sentences.addAll(List.of(memory(), winners(), ties()));
    sweeps.forEach(sweep -> sentences.add(sweep.convergence(set)));
    return sentences.stream().flatMap(Optional::stream);
  }

  private Optional<String> duel(Side ours, Side theirs) {
    List<Bout> bouts = new ArrayList<>();
    for (CaseResults ofCase : cases) {
      Optional<CellRuns> one = ours.best(top(ofCase));
      Optional<CellRuns> other = theirs.best(top(ofCase));
      if (ofCase.figure() == CommonMeasure.RATE && one.isPresent() && other.isPresent()) {
        bouts.add(new Bout(ofCase.name(), one.get(), other.get()));
      }
    }
    if (bouts.isEmpty()) {
      return Optional.empty();
    }
    bouts.sort(Comparator.comparingDouble(Bout::ratio));
    List<String> verdicts = new ArrayList<>();
    bouts.stream()
        .collect(groupingBy(Bout::verdict, TreeMap::new, toList()))
        .forEach((verdict, alike) -> verdicts.add(describe(verdict, alike)));
    double mean = Sample.of(bouts.stream().mapToDouble(Bout::ratio)).geometricMean();
    return Optional.of(
        "The %s has %s the rate of %s over %s: %s. That is %s against %s."
            .formatted(
                ours.name(),
                Units.times(mean),
                theirs.name(),
                Units.counted(bouts.size(), "case"),
                String.join(", ", verdicts),
                fielded(bouts.stream().map(Bout::ours)),
                fielded(bouts.stream().map(Bout::theirs))));
  }

  private static String describe(Verdict verdict, List<Bout> rising) {
    return switch (verdict) {
      case AHEAD -> "ahead in " + extreme(rising.size(), "up to", rising.getLast());
      case BEHIND -> "behind in " + extreme(rising.size(), "down to", rising.getFirst());
      case CLOSE -> "too close to call in " + rising.size();
      case UNTESTED -> "too few runs to call " + rising.size();
    };
  }

  private static String extreme(int count, String reaching, Bout bout) {
    String prefix = count == 1 ? "" : reaching + " ";
    return count + " (" + prefix + Units.times(bout.ratio()) + " on " + bout.ofCase() + ")";
  }

  private static String fielded(Stream<CellRuns> cells) {
    List<String> names = cells.map(Findings::impl).distinct().sorted().toList();
    return (names.size() > 1 ? "each case's best of " : "") + some(names);
  }

  /** From the largest size, where fixed costs weigh least. */
  private Optional<String> memory() {
    return cases.stream()
        .filter(
            ofCase ->
                ofCase.figure() == CommonMeasure.BYTES_PER_TASK && top(ofCase).rivals().size() > 1)
        .max(Comparator.comparingLong(ofCase -> ofCase.key().size()))
        .map(
            ofCase ->
                "Resident memory for each task (%s, n=%s): %s."
                    .formatted(
                        ofCase.key().workload(),
                        Units.size(ofCase.key().size()),
                        weights(top(ofCase).rivals())));
  }

  /** The lightest, and every stock one. */
  private static String weights(List<CellRuns> lightestFirst) {
    return lightestFirst.stream()
        .filter(
            cell ->
                lightestFirst.size() <= MOST_NAMES
                    || cell.equals(lightestFirst.getFirst())
                    || cell.contender().tier() == Tier.STOCK)
        .map(cell -> labelled(cell) + " " + Units.bytes(cell.median(CommonMeasure.BYTES_PER_TASK)))
        .collect(joining(", "));
  }

  private Optional<String> winners() {
    List<String> tally =
        cases.stream()
            .flatMap(ofCase -> top(ofCase).standing(Standing.WINNER).stream())
            .collect(groupingBy(Findings::labelled, TreeMap::new, counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(wins -> wins.getKey() + " in " + wins.getValue())
            .toList();
    String lead = "Clear winners of " + Units.counted(cases.size(), "case") + ": ";
    return tally.isEmpty() ? Optional.empty() : Optional.of(lead + some(tally) + ".");
  }

  private Optional<String> ties() {
    List<String> tied =
        cases.stream()
            .filter(ofCase -> !top(ofCase).standing(Standing.TIED).isEmpty())
            .map(CaseResults::name)
            .toList();
    String sentence = "First place is too close to call in " + some(tied) + ".";
    return tied.isEmpty() ? Optional.empty() : Optional.of(sentence);
  }

  private Ranking top(CaseResults ofCase) {
    return ofCase.ranking(set, CaseResults.TOP).orElseThrow();
  }

  private static String impl(CellRuns cell) {
    return cell.cell().impl();
  }

  private static String labelled(CellRuns cell) {
    boolean unsaid = cell.contender().tier() == Tier.TUNED && !impl(cell).contains("tuned");
    return impl(cell) + (unsaid ? " (tuned)" : "");
  }

  private static String some(List<String> names) {
    if (names.size() <= MOST_NAMES + 1) {
      return String.join(", ", names);
    }
    String first = String.join(", ", names.subList(0, MOST_NAMES));
    return first + " and " + (names.size() - MOST_NAMES) + " more";
  }
}
