package lib.runner;

import java.io.IOException;
import java.util.function.UnaryOperator;
import lib.results.Code;
import lib.results.Meta;
import lib.runner.build.store.Home;
import lib.runner.catalog.Catalog;
import lib.runner.catalog.FamilyCase;
import lib.runner.catalog.Implementation;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;
import lib.runner.schedule.StopRule;

/**
 * Writes a plan as {@code meta.json} has it. {@code shareable} takes what is private out of flags.
 */
public record Description(Home home, Catalog catalog, UnaryOperator<String> shareable) {
  public Meta.Plan of(Plan plan) throws IOException {
    StopRule rule = StopRule.of(plan);
    return new Meta.Plan(
        plan.profile().toString(),
        plan.seed(),
        rule.leastRuns(),
        plan.warmupPasses(),
        plan.host().cpus().ids(),
        plan.trials().stream().map(Trial::ofCase).distinct().map(Description::of).toList(),
        plan.implementations().stream().map(this::of).distinct().toList(),
        plan.trials().stream().map(Trial::cell).toList(),
        plan.gatePct().orElse(null),
        plan.stepNanos().orElse(null),
        plan.reps().isPresent()
            ? null
            : plan.trials().stream().map(rule::mostRuns).max(Integer::compare).orElse(null),
        plan.turnLength().map(length -> length.toNanos() / 1000).orElse(null),
        plan.grown(),
        plan.failOnUnclear(),
        catalog.namesByFamily(),
        plan.shard().orElse(null),
        plan.suite().orElse(null),
        // The script of a JMH benchmark is made up, and the user's own classes are the code.
        plan.suite().isPresent() ? Code.UNKNOWN : MeasuredCode.of(home, plan.implementations()));
  }

  private Meta.ImplInfo of(Implementation impl) {
    Meta.Variant variant =
        impl.change()
            .map(
                change ->
                    new Meta.Variant(
                        impl.base().orElseThrow(),
                        change.flag(),
                        shareable.apply(change.sharedText()),
                        change.isOlder()))
            .orElse(null);
    return new Meta.ImplInfo(
        impl.name(),
        impl.tier(),
        impl.program().language(),
        variant,
        impl.task().osThread(),
        impl.hasJvmDefaults());
  }

  private static Meta.CaseInfo of(FamilyCase ofCase) {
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
        ofCase.unsentDefaults(),
        ofCase.declared().wording());
  }
}
