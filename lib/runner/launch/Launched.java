package lib.runner.launch;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import lib.runner.build.store.Scratch;
import lib.runner.host.CpuList;
import lib.runner.host.Tool;
import lib.runner.plan.Trial;

/** One rival's process in a match. Between the calls of its methods, it is stopped or has ended. */
final class Launched implements Closeable {
  private final Trial trial;
  private final Scratch scratch;
  private final Child child;
  private boolean waiting;
  private Duration warmedUpAfter = Duration.ZERO;
  private Duration sharedTime = Duration.ZERO;
  private int turns;

  Launched(Trial trial, Scratch scratch, Child child) {
    this.trial = trial;
    this.scratch = scratch;
    this.child = child;
  }

  /**
   * A program that does not take turns does all of its measuring now, and ends.
   *
   * @param sideBySide how many warm up at once, and so share the time
   */
  void warmUp(int sideBySide) throws IOException, InterruptedException {
    waiting = child.awaitStop();
    warmedUpAfter = child.ran();
    sharedTime = warmedUpAfter.minus(warmedUpAfter.dividedBy(sideBySide));
  }

  /** Binds all of its threads to its trial's CPUs, while it is stopped. */
  void moveToItsCpus() throws IOException {
    for (ProcessHandle process : child.marked()) {
      Tool.run(
          scratch.path(),
          List.of(
              "taskset",
              "--all-tasks",
              "--pid",
              "--cpu-list",
              CpuList.format(trial.cpus()),
              "" + process.pid()));
    }
  }

  /** How much of the match's time it took. */
  Duration took() {
    return child.ran().minus(sharedTime);
  }

  /** Whether it waits for a turn, and its turns so far have lasted less than this. */
  boolean isBehind(Duration total) {
    return waiting && timed().compareTo(total) < 0;
  }

  /** Gives it a turn that makes its turns last this long in all, and returns the turn's length. */
  Duration takeTurnUntil(Duration total) throws IOException, InterruptedException {
    Duration before = timed();
    turns++;
    child.resume(Long.toString(total.minus(before).toNanos() / 1000));
    waiting = child.awaitStop();
    return timed().minus(before);
  }

  private Duration timed() {
    return child.ran().minus(warmedUpAfter);
  }

  /** Tells it to write its result and exit. If it does not, it runs into its timeout. */
  void end() throws IOException, InterruptedException {
    while (waiting) {
      child.resume("end");
      waiting = child.awaitStop();
    }
  }

  boolean isWaiting() {
    return waiting;
  }

  boolean wasSuspended() {
    return child.wasSuspended();
  }

  Duration overslept() {
    return child.overslept();
  }

  int turns() {
    return turns;
  }

  Trial trial() {
    return trial;
  }

  Scratch scratch() {
    return scratch;
  }

  Child.Remains remains() {
    return child.remains();
  }

  @Override
  public void close() throws IOException {
    child.close();
    scratch.close();
  }
}
