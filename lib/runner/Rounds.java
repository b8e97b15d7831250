package lib.runner;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lib.results.Cell;
import lib.results.Run;
import lib.results.Status;
import lib.runner.plan.Plan.Step;
import org.jspecify.annotations.Nullable;

/** Works through a schedule. It knows nothing of processes or files. */
public final class Rounds {
  private final Set<Made> made = new HashSet<>();

  /** Cells that timed out or were skipped: another try would end the same way. */
  private final Set<Cell> retired = new HashSet<>();

  private final Map<Cell, Duration> lastTook = new HashMap<>();
  private boolean anyFailed;

  /** Makes a run and stores it. */
  public interface Executor {
    Run run(Step step) throws IOException, InterruptedException;
  }

  private record Made(@Nullable Integer round, Cell cell) {}

  private record Pending(Step step, Cell cell, Duration guess) {}

  /** {@code earlier} are the runs that an interrupted runner has made already. */
  public Rounds(List<Run> earlier) {
    earlier.forEach(this::note);
  }

  public void complete(List<Step> schedule, Executor executor, Progress progress)
      throws IOException, InterruptedException {
    List<Pending> pending = new ArrayList<>();
    for (Step step : schedule) {
      Cell cell = step.trial().cell();
      if (!made.contains(new Made(step.round(), cell)) && !retired.contains(cell)) {
        pending.add(new Pending(step, cell, step.trial().expectedDuration()));
      }
    }
    try {
      while (!pending.isEmpty()) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        Pending next = pending.getFirst();
        String label = next.step().trial().label();
        progress.starting(made.size(), made.size() + pending.size(), timeLeft(pending), label);
        long start = System.nanoTime();
        Run run = executor.run(next.step());
        lastTook.put(next.cell(), Duration.ofNanos(System.nanoTime() - start));
        note(run);
        progress.ended(run, label);
        pending.removeFirst();
        pending.removeIf(later -> retired.contains(later.cell()));
      }
    } finally {
      progress.clear();
    }
  }

  public boolean anyFailed() {
    return anyFailed;
  }

  private void note(Run run) {
    made.add(new Made(run.round(), run.cell()));
    anyFailed |= run.status().isFailure();
    if (run.status() == Status.TIMEOUT || run.status() == Status.SKIPPED) {
      retired.add(run.cell());
    }
  }

  private Duration timeLeft(List<Pending> pending) {
    return pending.stream()
        .map(later -> lastTook.getOrDefault(later.cell(), later.guess()))
        .reduce(Duration.ZERO, Duration::plus);
  }
}
