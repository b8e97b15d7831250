package lib.runner.launch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import lib.runner.plan.Trial;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Starts and warms up several rivals at once, where each of their busy threads has a CPU. A script
 * then gets CPUs of its own, as many as when it is timed. JMH benchmarks share all of theirs, since
 * warming each on one CPU made some far noisier.
 */
public final class SideBySide {
  private final List<Trial> trials;
  private final List<List<Integer>> lanes = new ArrayList<>();

  interface Starter {
    Launched start(Trial trial, List<Integer> cpus) throws IOException;
  }

  /** Something to do for one item. */
  public interface Step<T> {
    void take(T item) throws IOException, InterruptedException;
  }

  SideBySide(List<Trial> rivals) {
    // The longest go first, so that the lanes end together.
    List<Trial> able =
        rivals.stream()
            .filter(trial -> trial.sideBySide() > 1)
            .sorted(Comparator.comparingInt(trial -> -trial.pace().warmupMaxMs()))
            .toList();
    trials = able.size() > 1 ? able : List.of();
    for (int lane = 0; lane < trials.size() && lane < trials.getFirst().sideBySide(); lane++) {
      Trial first = trials.getFirst();
      lanes.add(
          first.fork().isPresent()
              ? first.cpus()
              : first.site().cpus().subList(lane * first.threads(), (lane + 1) * first.threads()));
    }
  }

  List<Integer> cpus() {
    return lanes.stream().flatMap(List::stream).distinct().toList();
  }

  /** Each ends up stopped and on its trial's CPUs, or has ended. */
  void warmUp(Starter starter) throws IOException, InterruptedException {
    BlockingQueue<List<Integer>> free = new LinkedBlockingQueue<>(lanes);
    each(
        trials,
        lanes.size(),
        trial -> {
          List<Integer> lane = free.take();
          try {
            Launched process = starter.start(trial, lane);
            process.warmUp(lanes.size());
            if (process.isWaiting() && !lane.equals(trial.cpus())) {
              process.moveToItsCpus();
            }
          } finally {
            free.add(lane);
          }
        });
  }

  /** Takes the step for all items, so many at once. A failure or an interrupt ends the others. */
  public static <T> void each(List<T> items, int atOnce, Step<T> step)
      throws IOException, InterruptedException {
    try (ExecutorService threads = Executors.newFixedThreadPool(Math.max(1, atOnce))) {
      try {
        List<Callable<Boolean>> calls =
            items.stream()
                .<Callable<Boolean>>map(
                    item ->
                        () -> {
                          step.take(item);
                          return true;
                        })
                .toList();
        for (Future<Boolean> done : calls.stream().map(threads::submit).toList()) {
          done.get();
        }
      } catch (ExecutionException e) {
        throw ExceptionUtils.asRuntimeException(Objects.requireNonNull(e.getCause()));
      } finally {
        threads.shutdownNow();
      }
    }
  }
}
