package lib.runner.plan;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import lib.results.BadInput;
import lib.results.Cell;
import lib.results.Meta;
import lib.stats.Comparison;
import lib.stats.Looks;
import lib.stats.Sample;
import lib.stats.Shift;

/**
 * How much is measured.
 *
 * @param reps the runs that every cell gets
 * @param stopsEarly whether cells get more, until their places are known
 * @param budget the time that the user has
 */
public record Effort(int reps, boolean stopsEarly, Optional<Duration> budget) {
  /** The most runs of a variant and its base, which they get while their verdict is unclear. */
  private static final int MOST_RUNS_FOR_A_VERDICT = 20;

  private static final int MOST_RUNS_IN_A_BUDGET = 40;

  static Effort of(Options options, int mostReps) {
    Profile profile = options.profile();
    Optional<Duration> budget =
        Optional.ofNullable(options.budget).map(text -> Typed.span("--budget", text));
    if (budget.isPresent() && options.reps != null) {
      throw new BadInput("--reps fixes the number of runs and --budget their time; choose one");
    }
    if (budget.isPresent() && profile == Profile.SMOKE) {
      throw new BadInput(
          "--budget needs the profile quick, full or all: smoke makes one run of each cell");
    }
    if (options.begun.filter(begun -> begun.mostReps() == null).isPresent()) {
      return new Effort(options.begun.get().reps(), false, budget);
    }
    if (options.reps != null) {
      return new Effort((int) Typed.count("--reps", options.reps, 1, mostReps), false, budget);
    }
    return profile == Profile.SMOKE
        ? new Effort(1, false, budget)
        : new Effort(profile.leastRuns, true, budget);
  }

  /** After how many of a cell's runs measuring can stop, unless their number is fixed. */
  Optional<Looks> looks(
      Profile profile, Profile.Pace pace, boolean needsVerdict, boolean ifTimeAllows) {
    if (!stopsEarly) {
      return Optional.empty();
    }
    int least = ifTimeAllows ? Shift.LEAST_MATCHES : reps;
    int first = needsVerdict ? Sample.LEAST_FOR_INTERVAL : least;
    int last = needsVerdict ? MOST_RUNS_FOR_A_VERDICT : profile.mostRuns;
    if (budget.isPresent()) {
      // A higher cap makes early stopping stricter, so cap the runs at what the budget allows.
      long matches = budget.get().toMillis() / (2L * (pace.warmupMs() + pace.measureMs()));
      last = Math.clamp(matches, profile.runsAlone(), MOST_RUNS_IN_A_BUDGET);
    }
    return Optional.of(new Looks(first, last));
  }

  /** A gate gets the runs that its test needs. Without one, a note says how many those are. */
  Effort forVariants(int compared, Optional<Double> gatePct, List<String> notes) {
    boolean gated = gatePct.isPresent();
    if (compared == 0 && gated) {
      throw new BadInput(
          "--fail-on-regression gates variants: add --variant, --jdk, --dep, --git-ref or"
              + " --classpath-variant, or gate stored results with report.java --baseline");
    }
    if (compared == 0 || stopsEarly) {
      return this;
    }
    if (reps > Shift.MOST_RUNS) {
      throw new BadInput(
          "--reps can be at most " + Shift.MOST_RUNS + " where variants are compared");
    }
    int least = Comparison.leastMatches(compared, gatePct.orElse(Comparison.DEFAULT_THRESHOLD_PCT));
    if (reps >= least) {
      return this;
    }
    String need =
        "%d %s %d runs of each side"
            .formatted(compared, compared == 1 ? "verdict takes" : "verdicts take", least);
    if (!gated) {
      notes.add(need + ": --reps " + least);
      return this;
    }
    notes.add(
        "raised --reps from %d to %d, so that the gate can fire: %s".formatted(reps, least, need));
    return new Effort(least, false, budget);
  }

  /** Refuses a budget that would run out before the gate's test could fire. */
  static void requireTimeForGate(Plan plan) {
    if (plan.gatePct().isEmpty() || plan.effort().budget().isEmpty()) {
      return;
    }
    List<Trial> variants = plan.trials().stream().filter(trial -> trial.verdicts() > 0).toList();
    Set<Cell> judged = new HashSet<>();
    variants.forEach(variant -> judged.addAll(List.of(variant.cell(), variant.baseCell())));
    int compared =
        variants.stream().mapToInt(Trial::verdicts).sum()
            + plan.shard().map(Meta.Shard::variantsElsewhere).orElse(0);
    int matches = Comparison.leastMatches(compared, plan.gatePct().get());
    Duration needed =
        plan.trials().stream()
            .map(
                trial ->
                    trial
                        .expectedDuration()
                        .multipliedBy(
                            judged.contains(trial.cell()) ? matches : plan.effort().reps()))
            .reduce(Duration.ZERO, Duration::plus);
    if (needed.compareTo(plan.effort().budget().get()) > 0) {
      throw new BadInput(
          "--budget is too small for the gate, which needs %d runs of each side: give it %ds or more, or measure less"
              .formatted(matches, needed.toSeconds() + 1));
    }
  }
}
