package lib.runner.measure;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import lib.results.Conditions;
import lib.results.Run;
import lib.results.Status;
import lib.runner.host.LoadMeter;
import lib.runner.plan.Match;
import lib.runner.plan.Trial;
import org.apache.commons.io.IOUtils;

/** Plays a match, so that only one of its processes runs at any moment. */
public final class Referee {
  /** A program that starves the runner of CPU looks like a suspension, so retries need a limit. */
  private static final int MOST_ATTEMPTS = 3;

  private final Launcher launcher;
  private final Sampler sampler;
  private Duration overslept = Duration.ZERO;

  /** Takes each run as soon as it is known, so that an interrupt loses no finished one. */
  public interface Store {
    void add(Played played) throws IOException;
  }

  public Referee(Launcher launcher, String setId) {
    this.launcher = launcher;
    this.sampler = new Sampler(launcher, setId);
  }

  /** One run with no rival, for a profiler. */
  public Run playAlone(Trial trial, Extras extras) throws IOException, InterruptedException {
    List<Played> runs = new ArrayList<>();
    play(new Match(1, 1, List.of(trial), Duration.ZERO, 0), extras, runs::add);
    Played only = runs.getFirst();
    if (only.run().status().isFailure()) {
      System.err.println(only.run().status() + ": " + trial.label() + ": " + only.said());
    }
    return only.run();
  }

  /** A clock that stands still while the runner is suspended. */
  public long awakeNanos() {
    return System.nanoTime() - overslept.toNanos();
  }

  /** Runs during which the runner or the machine was suspended are made again. */
  public void play(Match match, Extras extras, Store store)
      throws IOException, InterruptedException {
    Game game = new Game(match, extras, store);
    List<Trial> left = game.attempt(match.trials(), true);
    for (int attempt = 2; !left.isEmpty(); attempt++) {
      System.err.println("note: suspended during " + match.label() + ", which is played again");
      left = game.attempt(left, attempt < MOST_ATTEMPTS);
    }
  }

  private final class Game {
    private final Match match;
    private final Extras extras;
    private final Store store;
    private boolean allTakeTurns = true;

    Game(Match match, Extras extras, Store store) {
      this.match = match;
      this.extras = extras;
      this.store = store;
    }

    /** Returns the trials whose runs were not stored. */
    List<Trial> attempt(List<Trial> trials, boolean mayRepeat)
        throws IOException, InterruptedException {
      List<Player> players = new ArrayList<>();
      List<Trial> left = new ArrayList<>(trials);
      try {
        LoadMeter duringMatch = meterFor(trials.getFirst());
        for (Trial trial : trials) {
          if (trial.skipReason().isPresent()) {
            store.add(sampler.skipped(match, trial));
            left.remove(trial);
            continue;
          }
          LoadMeter duringRun = meterFor(trial);
          Player player = launcher.start(trial, extras, match.turnLength().isPositive());
          players.add(player);
          player.warmUp();
          if (mayRepeat && player.wasSuspended()) {
            return left;
          }
          if (!player.isWaiting()) {
            Played played = sampler.run(match, player, duringRun.read());
            allTakeTurns &= played.run().status() != Status.OK;
            store.add(played);
            left.remove(trial);
          }
        }
        List<Player> warm = players.stream().filter(Player::isWaiting).toList();
        return finish(warm, duringMatch, mayRepeat) ? List.of() : left;
      } finally {
        players.forEach(player -> overslept = overslept.plus(player.overslept()));
        IOUtils.close(players.toArray(Player[]::new));
      }
    }

    private boolean finish(List<Player> warm, LoadMeter duringMatch, boolean mayRepeat)
        throws IOException, InterruptedException {
      // Turns can favour a program, so if one rival ran unbroken, the others do too.
      takeTurns(warm, match, allTakeTurns && warm.size() > 1);
      for (Player player : warm) {
        player.end();
      }
      if (mayRepeat && warm.stream().anyMatch(Player::wasSuspended)) {
        return false;
      }
      Conditions conditions = duringMatch.read();
      for (Player player : warm) {
        store.add(sampler.run(match, player, conditions));
      }
      return true;
    }
  }

  /**
   * All get the same time. One whose pass is longer than a slice sits out until the rest catch up.
   */
  private static void takeTurns(List<Player> players, Match match, boolean inSlices)
      throws IOException, InterruptedException {
    Duration whole = Duration.ofMillis(match.trials().getFirst().pace().measureMs());
    long turns = inSlices ? Math.ceilDiv(whole.toNanos(), match.turnLength().toNanos()) : 1;
    Random random = new Random(match.seed());
    for (long turn = 1; turn <= turns; turn++) {
      for (Player player : Match.shuffled(players, Player::trial, random)) {
        player.playUntil(whole.multipliedBy(turn).dividedBy(turns));
      }
    }
  }

  private LoadMeter meterFor(Trial trial) {
    List<Integer> cpus = trial.cpus().isEmpty() ? launcher.host().cpus().ids() : trial.cpus();
    return new LoadMeter(launcher.host().files(), cpus);
  }
}
