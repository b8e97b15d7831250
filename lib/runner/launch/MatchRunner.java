package lib.runner.launch;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import lib.results.Cell;
import lib.results.Conditions;
import lib.results.Run;
import lib.results.Status;
import lib.runner.catalog.Implementation;
import lib.runner.host.GapProbe;
import lib.runner.host.LoadMeter;
import lib.runner.plan.Trial;
import lib.runner.schedule.Match;
import lib.stats.MachineStates;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Plays a match. While one of its processes is timed, all the others are stopped. */
public final class MatchRunner {
  /** A program that starves the runner of CPU looks like a suspension, so retries need a limit. */
  private static final int MOST_ATTEMPTS = 3;

  /** A match waits for the machine's usual state for half its timed length, or at least this. */
  private static final Duration LEAST_PATIENCE = Duration.ofMillis(750);

  private final Launcher launcher;
  private final RunLines lines;
  private final MachineStates states;

  /** Those that were found to time themselves without waiting for a turn. */
  private final Set<Implementation> ignoreTurns = new HashSet<>();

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
    List<Launched> processes = new CopyOnWriteArrayList<>();
    try {
      List<Trial> due = dueIn(match, runs);
      var together =
          new SideBySide(
              due.stream()
                  .filter(
                      trial ->
                          match.turnLength().isPositive()
                              && !ignoreTurns.contains(trial.implementation()))
                  .toList());
      LoadMeter duringMatch =
          meterFor(together.cpus().isEmpty() ? match.trials().getFirst().cpus() : together.cpus());
      together.warmUp((trial, cpus) -> started(trial, cpus, extras, true, processes));
      for (Launched process : processes) {
        if (process.isWaiting()) {
          due.remove(process.trial());
        } else if (process.remains().ending().equals(new Child.Ending.Exited(0))) {
          // It was timed while another warmed up, so it runs again, alone.
          ignoreTurns.add(process.trial().implementation());
        } else if (!process.wasSuspended()) {
          due.remove(process.trial());
          runs.add(lines.of(match, process, duringMatch.read(), List.of()));
        }
      }
      for (Trial trial : due) {
        LoadMeter duringRun = meterFor(trial.cpus());
        Launched process =
            started(trial, trial.cpus(), extras, match.turnLength().isPositive(), processes);
        process.warmUp(1);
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

  /** The trials that have no run yet. Those that are skipped get theirs now. */
  private List<Trial> dueIn(Match match, List<Played> runs) {
    Set<Cell> done = runs.stream().map(played -> played.run().cell()).collect(toSet());
    List<Trial> due = new ArrayList<>();
    for (Trial trial : match.trials().stream().filter(one -> !done.contains(one.cell())).toList()) {
      if (trial.skipReason().isPresent()) {
        runs.add(lines.skipped(match, trial));
      } else {
        due.add(trial);
      }
    }
    return due;
  }

  private Launched started(
      Trial trial, List<Integer> cpus, Extras extras, boolean offerTurns, List<Launched> all)
      throws IOException {
    Launched process = launcher.start(trial, cpus, extras, offerTurns);
    all.add(process);
    return process;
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
    SideBySide.each(warm, warm.size(), Launched::end);
    return watch;
  }

  /** Every trial gets the host's first CPUs, so one probe serves all that hand work between two. */
  private StateWatch.Probe probeFor(List<Launched> warm) throws InterruptedException {
    if (warm.isEmpty()
        || warm.getFirst().trial().cpus().size() < 2
        || warm.getFirst().trial().busyThreads() < 2) {
      return StateWatch.Probe.NONE;
    }
    List<Integer> cpus = warm.getFirst().trial().cpus();
    if (probe == null) {
      probe = new GapProbe(cpus.get(0), cpus.get(1));
    }
    return probe::read;
  }

  private LoadMeter meterFor(List<Integer> cpus) {
    return new LoadMeter(
        launcher.host().files(), cpus.isEmpty() ? launcher.host().cpus().ids() : cpus);
  }
}
