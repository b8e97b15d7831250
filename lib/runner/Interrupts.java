package lib.runner;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import lib.cli.Cli;
import lib.runner.build.store.ScratchSpace;
import lib.runner.host.Tool;

/** Handles Ctrl-C, TERM and HUP as the current phase needs, then exits with 130. */
public final class Interrupts {
  /** Time to write the partial reports of the largest plan. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Thread main = Thread.currentThread();
  private final CountDownLatch finished = new CountDownLatch(1);
  private Phase phase = Phase.PREPARING;
  private volatile boolean signalled;

  enum Phase {
    /** Nothing to save: the builds are killed. */
    PREPARING,
    /** The main thread is interrupted, and goes on to report. */
    MEASURING,
    /** The main thread is left to finish. */
    SAVING
  }

  /** Runs the command on the main thread and ends the process with its exit code. */
  public void exitAfter(IntSupplier command) {
    Runtime.getRuntime().addShutdownHook(new Thread(this::onShutdown));
    int exitCode;
    try {
      exitCode = command.getAsInt();
    } finally {
      finished.countDown();
    }
    System.exit(exitCode);
  }

  /** Called on the main thread. */
  synchronized void enter(Phase next) {
    phase = next;
    // A pending interrupt would close the first file channel that a report opens.
    Thread.interrupted();
    if (signalled && next == Phase.MEASURING) {
      main.interrupt();
    }
  }

  private void onShutdown() {
    if (finished.getCount() == 0) {
      return;
    }
    synchronized (this) {
      signalled = true;
      if (phase == Phase.PREPARING) {
        // The builds fail because they are being killed, so their errors are not shown.
        System.err.close();
        Tool.endAll();
        halt();
      } else if (phase == Phase.MEASURING) {
        main.interrupt();
      }
    }
    try {
      if (!finished.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        System.err.println("error: gave up on the reports; report.java can rebuild them");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    halt();
  }

  private static void halt() {
    ScratchSpace.abandon();
    Runtime.getRuntime().halt(Cli.INTERRUPTED);
  }
}
