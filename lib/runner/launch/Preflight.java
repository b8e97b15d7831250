package lib.runner.launch;

import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import lib.results.BadInput;
import lib.runner.build.store.Scratch;
import lib.runner.catalog.Change;
import lib.runner.catalog.Implementation;
import lib.runner.catalog.Program;
import lib.runner.plan.Omissions;
import lib.runner.plan.Plan;
import lib.runner.plan.Trial;

/** Starts the JVM of each variant, up to loading its script, before anything is measured. */
public final class Preflight {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  /** What a JVM prints when it starts without a flag that it was given. */
  private static final Pattern IGNORED = Pattern.compile("Ignoring (option|obsolete|unsupported)");

  private Preflight() {}

  /**
   * Skips a script that another JDK cannot start.
   *
   * @throws BadInput if the JVM rejects a variant's flags
   */
  public static void check(Plan plan, Launcher launcher, Omissions omitted)
      throws IOException, InterruptedException {
    Set<Implementation> tried = new HashSet<>();
    for (Trial trial : plan.trials()) {
      Change change = trial.implementation().change().orElse(null);
      if ((change instanceof Change.Flags || change instanceof Change.Jdk)
          && trial.skipReason().isEmpty()
          && tried.add(trial.implementation())) {
        Optional<Output> refusal = refusal(trial, launcher);
        if (refusal.isPresent() && change instanceof Change.Flags) {
          throw new BadInput(
              "--variant "
                  + change.name()
                  + ": the JVM does not take these flags"
                  + refusal.get().gist());
        }
        refusal.ifPresent(
            why -> omitted.skip(trial.implementation(), cannotRun(change) + why.exceptions()));
      }
    }
  }

  static String cannotRun(Change jdk) {
    return "cannot run on " + jdk.text();
  }

  private static Optional<Output> refusal(Trial trial, Launcher launcher)
      throws IOException, InterruptedException {
    try (Scratch scratch = Scratch.in(launcher.home())) {
      Extras dryRun = new Extras(List.of(), List.of("--dry-run"), List.of());
      List<String> command = launcher.commandOf(trial, trial.cpus(), scratch, dryRun);
      Child.Remains remains = Child.run(command, launcher.folder(), PATIENCE);
      boolean started = remains.ending().equals(new Child.Ending.Exited(0));
      boolean ignored =
          !((Program.Script) trial.implementation().program()).addedOptions().isEmpty()
              && IGNORED.matcher(remains.output()).find();
      return started && !ignored ? Optional.empty() : Optional.of(new Output(remains.output()));
    }
  }
}
