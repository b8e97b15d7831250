package lib.runner.plan;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import lib.results.Meta;
import lib.results.Suite;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.host.Host;
import lib.stats.Looks;

/**
 * What will be measured, on which CPUs, and in which order.
 *
 * @param turnLength the length of a turn, in place of each family's own
 * @param gatePct by how much a variant may be worse than its base, if there is a gate
 * @param offered the implementations of each family, chosen or not
 * @param stepNanos what a step of splitmix64 takes, if a family asked
 * @param rival the implementation that the others are shown against
 * @param shard present if the trials are a share of a larger plan
 * @param suite present if the cases are JMH benchmarks
 * @param chosen the implementations, of which a build with no benchmark to measure has no trial
 */
public record Plan(
    Profile profile,
    long seed,
    Effort effort,
    int warmupPasses,
    Duration timeout,
    Optional<Duration> turnLength,
    Host host,
    List<Trial> trials,
    List<Meta.Grown> grown,
    List<String> notes,
    Optional<Double> gatePct,
    boolean failOnUnclear,
    Map<String, List<String>> offered,
    Optional<Double> stepNanos,
    Optional<String> rival,
    Optional<Meta.Shard> shard,
    Optional<Suite> suite,
    List<Implementation> chosen) {

  public List<Program> programs() {
    return Trial.programsOf(trials);
  }

  /** A guess at how long it takes to run every cell once. */
  public Duration expectedRound() {
    return trials.stream().map(Trial::expectedDuration).reduce(Duration.ZERO, Duration::plus);
  }

  /** The budget, or else the profile's limit, given the time of one round. */
  public Duration timeLimit(Duration round) {
    return effort.budget().orElse(profile.timeLimit(round));
  }

  /** The most runs of any cell, unless their number is fixed. */
  public Optional<Integer> mostReps() {
    return trials.stream()
        .filter(trial -> !trial.runsOnce())
        .flatMap(trial -> trial.looks().stream())
        .map(Looks::last)
        .max(Integer::compare);
  }

  public Plan withTrials(List<Trial> chosen) {
    return narrowedTo(chosen, shard);
  }

  public List<Implementation> implementations() {
    return trials.stream().map(Trial::implementation).distinct().toList();
  }

  public Plan without(Omissions omitted) {
    List<Trial> kept =
        trials.stream().filter(trial -> omitted.keeps(trial.implementation())).toList();
    return with(kept, shard, omitted.addedTo(notes, kept.isEmpty() && !trials.isEmpty()));
  }

  public Plan narrowedTo(List<Trial> chosen, Optional<Meta.Shard> share) {
    return with(chosen, share, notes);
  }

  private Plan with(List<Trial> kept, Optional<Meta.Shard> share, List<String> allNotes) {
    return new Plan(
        profile,
        seed,
        effort,
        warmupPasses,
        timeout,
        turnLength,
        host,
        kept,
        grown,
        allNotes,
        gatePct,
        failOnUnclear,
        offered,
        stepNanos,
        rival,
        share,
        suite,
        chosen);
  }

  /** {@code shareable} takes what is private out of the flags that a user gave. */
  public Meta.Plan describe(UnaryOperator<String> shareable) {
    return new Meta.Plan(
        profile.toString(),
        seed,
        effort.reps(),
        warmupPasses,
        host.cpus().ids(),
        trials.stream().map(trial -> describe(trial.ofCase())).distinct().toList(),
        (suite.isPresent() ? chosen : implementations())
            .stream()
                .map(implementation -> describe(implementation, shareable))
                .distinct()
                .toList(),
        trials.stream().map(Trial::cell).toList(),
        gatePct.orElse(null),
        stepNanos.orElse(null),
        mostReps().orElse(null),
        turnLength.map(length -> length.toNanos() / 1000).orElse(null),
        grown,
        failOnUnclear,
        offered,
        shard.orElse(null),
        suite.orElse(null));
  }

  private static Meta.ImplInfo describe(Implementation impl, UnaryOperator<String> shareable) {
    Meta.Variant variant =
        impl.change()
            .map(
                c ->
                    new Meta.Variant(
                        impl.base().orElseThrow(),
                        c.flag(),
                        shareable.apply(c.sharedText()),
                        c.isOlder()))
            .orElse(null);
    return new Meta.ImplInfo(
        impl.name(),
        impl.tier(),
        impl.program().language(),
        variant,
        impl.task().osThread(),
        impl.hasJvmDefaults());
  }

  private static Meta.CaseInfo describe(FamilyCase ofCase) {
    return new Meta.CaseInfo(
        ofCase.name(),
        ofCase.familyName(),
        ofCase.declared().description(),
        ofCase.declared().group(),
        ofCase.declared().figure(),
        ofCase.sent(ofCase.valuesWith(ofCase.declared().params())),
        null,
        ofCase.family().metrics(),
        ofCase.family().unlikeWork(),
        ofCase.family().isHazard(),
        ofCase.unsentDefaults());
  }
}
