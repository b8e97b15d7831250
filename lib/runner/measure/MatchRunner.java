package lib.runner.measure;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import lib.results.Conditions;
import lib.results.Run;
import lib.results.Status;
import lib.runner.host.GapProbe;
import lib.runner.host.LoadMeter;
import lib.runner.plan.Match;
import lib.runner.plan.Trial;
import lib.stats.MachineStates;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Plays a match, so that only one of its processes runs at any moment. */
public final class MatchRunner {
  /** A program that starves the runner of CPU looks like a suspension, so retries need a limit. */
  private static final int MOST_ATTEMPTS = 3;

  /** A match waits for the machine's usual state for half its timed length, or at least this. */
  private static final Duration LEAST_PATIENCE = Duration.ofMillis(1500);

  private final Launcher launcher;
  private final RunLines lines;
  private final MachineStates states;
  private @Nullable GapProbe probe;
  private Duration overslept = Duration.ZERO;

  /** The {@code earlier} runs of an interrupted runner show the machine's usual state. */
  public MatchRunner(Launcher launcher, String setId, List<Run> earlier) {
    this.launcher = launcher;
    this.lines = new RunLines(launcher, setId);
    this.states = MachineStates.of(earlier);
  }

  /** One run with no rival, for a profiler. */
  public Run playAlone(Trial trial, Extras extras) throws IOException, InterruptedException {
    Played only = play(new Match(1, 1, List.of(trial), Duration.ZERO, 0), extras).getFirst();
    if (only.run().status().isFailure()) {
      System.err.println(only.run().status() + ": " + trial.label() + ": " + only.said());
    }
    return only.run();
  }

  /** A clock that stands still while the runner is suspended. */
  public long awakeNanos() {
    return System.nanoTime() - overslept.toNanos();
  }

  /** One run of each trial. Those during which the runner was suspended are made again. */
  public List<Played> play(Match match, Extras extras) throws IOException, InterruptedException {
    List<Played> runs = new ArrayList<>();
    for (int attempt = 1; !finish(match, extras, runs, attempt < MOST_ATTEMPTS); attempt++) {
      System.err.println("note: suspended during " + match.label() + ", which is played again");
    }
    return runs;
  }

  /** Adds the runs that are missing. False if a suspension spoiled some, which it leaves out. */
  private boolean finish(Match match, Extras extras, List<Played> runs, boolean mayRepeat)
      throws IOException, InterruptedException {
    List<Launched> processes = new ArrayList<>();
    try {
      LoadMeter duringMatch = meterFor(match.trials().getFirst());
      for (Trial trial : match.trials()) {
        if (runs.stream().anyMatch(played -> played.run().cell().equals(trial.cell()))) {
          continue;
        }
        if (trial.skipReason().isPresent()) {
          runs.add(lines.skipped(match, trial));
          continue;
        }
        LoadMeter duringRun = meterFor(trial);
        Launched process = launcher.start(trial, extras, match.turnLength().isPositive());
        processes.add(process);
        process.warmUp();
        if (mayRepeat && process.wasSuspended()) {
          return false;
        }
        if (!process.isWaiting()) {
          runs.add(lines.of(match, process, duringRun.read(), List.of()));
        }
      }
      List<Launched> warm = processes.stream().filter(Launched::isWaiting).toList();
      // Turns can favour a program, so if one rival ran unbroken, the others do too.
      boolean anyUnbroken = runs.stream().anyMatch(played -> played.run().status() == Status.OK);
      StateWatch watch = takeTurns(warm, match, !anyUnbroken && warm.size() > 1);
      if (mayRepeat && warm.stream().anyMatch(Launched::wasSuspended)) {
        return false;
      }
      Conditions conditions = duringMatch.read();
      for (Launched process : warm) {
        runs.add(lines.of(match, process, conditions, watch.gapsOf(process.trial().cell())));
      }
      return true;
    } finally {
      processes.forEach(process -> overslept = overslept.plus(process.overslept()));
      IOUtils.close(processes.toArray(Launched[]::new));
    }
  }

  /**
   * Gives all the same time, and ends them. One with long passes sits out until the rest catch up.
   */
  private StateWatch takeTurns(List<Launched> warm, Match match, boolean inShortTurns)
      throws IOException, InterruptedException {
    Duration whole = Duration.ofMillis(match.trials().getFirst().pace().measureMs());
    Duration patience = whole.multipliedBy(warm.size()).dividedBy(2);
    var watch = new StateWatch(probeFor(warm), states, ObjectUtils.max(patience, LEAST_PATIENCE));
    long turns = inShortTurns ? Math.ceilDiv(whole.toNanos(), match.turnLength().toNanos()) : 1;
    Random random = new Random(match.seed());
    for (long turn = 1; turn <= turns; turn++) {
      Duration total = whole.multipliedBy(turn).dividedBy(turns);
      for (Launched process : Match.shuffled(warm, Launched::trial, random)) {
        if (process.isBehind(total)) {
          watch.awaitUsualState(process.trial().cell());
          watch.turnEnded(process.trial().cell(), process.takeTurnUntil(total));
        }
      }
    }
    for (Launched process : warm) {
      process.end();
    }
    return watch;
  }

  /** Every trial gets the host's first CPUs, so one probe serves all that have two. */
  private StateWatch.Probe probeFor(List<Launched> warm) throws InterruptedException {
    List<Integer> cpus = warm.isEmpty() ? List.of() : warm.getFirst().trial().cpus();
    if (cpus.size() < 2) {
      return StateWatch.Probe.NONE;
    }
    if (probe == null) {
      probe = new GapProbe(cpus.get(0), cpus.get(1));
    }
    return probe::read;
  }

  private LoadMeter meterFor(Trial trial) {
    List<Integer> cpus = trial.cpus().isEmpty() ? launcher.host().cpus().ids() : trial.cpus();
    return new LoadMeter(launcher.host().files(), cpus);
  }
}
