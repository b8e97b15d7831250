package lib.runner.measure;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import lib.runner.host.Scratch;
import lib.runner.plan.Trial;

/** One rival's process in a match. Between the calls of its methods, it is stopped or has ended. */
final class Launched implements Closeable {
  private final Trial trial;
  private final Scratch scratch;
  private final Child child;
  private boolean waiting;
  private Duration warmedUpAfter = Duration.ZERO;
  private int turns;

  Launched(Trial trial, Scratch scratch, Child child) {
    this.trial = trial;
    this.scratch = scratch;
    this.child = child;
  }

  /** A program that does not take turns does all of its measuring now, and ends. */
  void warmUp() throws IOException, InterruptedException {
    waiting = child.awaitStop();
    warmedUpAfter = child.ran();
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

  Duration ran() {
    return child.ran();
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
