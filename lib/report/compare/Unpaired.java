package lib.report.compare;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import lib.report.model.CellRuns;
import lib.report.model.Pair;
import lib.report.model.ReportModel;
import lib.report.model.ReportedSet;
import lib.results.Cell;
import lib.results.Identity;
import lib.results.Meta;
import lib.results.Score;
import lib.results.Suite;

/**
 * A JMH benchmark that was not measured side by side: only one build has it, or the change does not
 * reach it.
 *
 * @param cell for {@code compare.csv}
 * @param why what keeps the gate from passing, or empty
 */
public record Unpaired(Cell cell, String base, String set, Kind kind, String why) {
  /** Its verdict. */
  public enum Kind {
    /** It was added, and does not work. */
    ERROR,
    /** Its method is on both sides, in forms that cannot be paired. */
    INCOMPARABLE,
    /** Only the baseline has it, and JMH's JSON does not say whether it was removed or threw. */
    MISSING,
    ADDED,
    REMOVED,
    UNTOUCHED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A benchmark on one side, with the failure of its runs if they had one. */
  record Lone(Identity identity, Optional<String> failure) {
    static Lone of(CellRuns runs) {
      return new Lone(
          runs.identity().orElseThrow(),
          Optional.of(runs).filter(CellRuns::failed).map(CellRuns::reason));
    }
  }

  /** The benchmarks of two builds: those that only the older has, only the newer, and both. */
  record Builds(
      ReportedSet set, String base, List<Lone> old, List<Lone> added, List<Identity> paired) {}

  public String label() {
    return cell.benchmarkLabel();
  }

  public String text() {
    return label() + ": " + why;
  }

  /** Those of a result set's variants. */
  static List<Unpaired> inVariants(ReportModel model, ReportedSet set, List<Pair> pairs) {
    List<Unpaired> all = new ArrayList<>();
    for (Meta.ImplInfo impl :
        set.plan().filter(_ -> set.isSuite()).map(Meta.Plan::impls).orElse(List.of())) {
      if (impl.variant() != null) {
        all.addAll(inVariant(model, set, impl.name(), impl.variant(), pairs));
      }
    }
    return all;
  }

  private static List<Unpaired> inVariant(
      ReportModel model, ReportedSet set, String name, Meta.Variant variant, List<Pair> pairs) {
    String newer = variant.older() ? variant.base() : name;
    String older = variant.older() ? name : variant.base();
    List<Pair> own =
        pairs.stream()
            .filter(
                pair ->
                    pair.cell().set().equals(set)
                        && pair.cell().cell().impl().equals(newer)
                        && pair.baseName().equals(older))
            .toList();
    Set<CellRuns> paired =
        own.stream().flatMap(pair -> Stream.of(pair.cell(), pair.base())).collect(toSet());
    List<Suite.Unmatched> unmeasured =
        set.plan().orElseThrow().unmatched().stream()
            .filter(one -> one.cell().impl().equals(name) && one.reason() != Suite.Reason.ADDED)
            .toList();
    Set<Cell> listed = unmeasured.stream().map(Suite.Unmatched::cell).collect(toSet());
    // A measured cell has no pair if it was added, or is a member that the other's group lacks.
    Function<String, List<Lone>> loneIn =
        side ->
            model.cells(set).stream()
                .filter(
                    cell ->
                        cell.cell().impl().equals(side)
                            && !paired.contains(cell)
                            && !listed.contains(cell.stored().on(name)))
                .map(Lone::of)
                .toList();
    List<Lone> old = new ArrayList<>(loneIn.apply(older));
    List<Identity> inBoth = new ArrayList<>(identitiesIn(own));
    List<Unpaired> untouched = new ArrayList<>();
    for (Suite.Unmatched one : unmeasured) {
      var identity = new Identity(new Score(one.benchmark(), ""), one.cell().on(newer));
      if (one.reason() == Suite.Reason.REMOVED) {
        old.add(new Lone(identity, Optional.empty()));
      } else {
        inBoth.add(identity);
        untouched.add(new Unpaired(identity.cell(), older, set.tag(), Kind.UNTOUCHED, ""));
      }
    }
    return Stream.concat(
            between(new Builds(set, older, old, loneIn.apply(newer), inBoth), Kind.REMOVED)
                .stream(),
            untouched.stream())
        .toList();
  }

  static List<Identity> identitiesIn(List<Pair> pairs) {
    return pairs.stream().flatMap(pair -> pair.cell().identity().stream()).toList();
  }

  /** {@code gone} is the verdict on one that only the older build has. */
  static List<Unpaired> between(Builds builds, Kind gone) {
    List<Unpaired> all = new ArrayList<>();
    Set<Lone> explained = new HashSet<>();
    for (Lone added : builds.added) {
      List<Lone> earlier =
          builds.old.stream().filter(old -> old.identity.isOfSameMethod(added.identity)).toList();
      Optional<String> change =
          builds.paired.stream().anyMatch(added.identity::isOfSameMethod)
              ? Optional.empty()
              : changeOf(added.identity, earlier);
      change.ifPresent(_ -> explained.addAll(earlier));
      Kind kind =
          added.failure.isPresent()
              ? Kind.ERROR
              : change.map(_ -> Kind.INCOMPARABLE).orElse(Kind.ADDED);
      all.add(
          of(
              added,
              builds,
              kind,
              added.failure.map("it is new, and fails: "::concat).or(() -> change).orElse("")));
    }
    String why =
        gone == Kind.MISSING
            ? "only the baseline has it, and JMH leaves out a benchmark that threw; if it was"
                + " removed, name it in --exclude"
            : "";
    builds.old.stream()
        .filter(old -> !explained.contains(old))
        .forEach(old -> all.add(of(old, builds, gone, why)));
    return all;
  }

  /** Empty if the method is new, or has only other values of its parameters. */
  private static Optional<String> changeOf(Identity added, List<Lone> earlier) {
    if (earlier.stream().anyMatch(old -> added.matches(old.identity))) {
      return Optional.of("it cannot be told apart from its other modes or repeats on one side");
    }
    return earlier.stream()
        .map(old -> added.differencesFrom(old.identity))
        .min(Comparator.comparingInt(List::size))
        .filter(differences -> !differences.isEmpty())
        .map(differences -> String.join(", and ", differences));
  }

  private static Unpaired of(Lone lone, Builds builds, Kind kind, String why) {
    return new Unpaired(lone.identity.cell(), builds.base, builds.set.tag(), kind, why);
  }
}
