package lib.stats;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import lib.results.Better;
import lib.results.Figure;
import lib.results.Run;
import lib.results.Status;
import lib.results.TaskMemory;

/** A cell's runs as the {@link Judge} sees them. */
public final class Entrant {
  private final Criterion criterion;
  private final Tasks tasks;
  private final List<Run> withFirstLooks;
  private final boolean isScreened;
  private final List<Run> samples;
  private final Map<Figure, Sample> figures = new ConcurrentHashMap<>();

  /** What its case is judged by. */
  public record Criterion(Figure figure, Better better, boolean hazard) {}

  /** The kind of tasks it runs, which decides whether it needs warm-up and where its memory is. */
  public enum Tasks {
    NATIVE,
    JVM_THREADS,
    JVM_HEAP;

    public static Tasks of(boolean jvm, boolean osThreads) {
      if (!jvm) {
        return NATIVE;
      }
      return osThreads ? JVM_THREADS : JVM_HEAP;
    }
  }

  public Entrant(Criterion criterion, Tasks tasks, List<Run> runs) {
    this.criterion = criterion;
    this.tasks = tasks;
    // One wrong answer voids the cell: its other runs may have been wrong unnoticed.
    this.withFirstLooks =
        runs.stream().anyMatch(run -> run.status() == Status.INVALID)
            ? List.of()
            : runs.stream().filter(run -> run.status() == Status.OK).toList();
    List<Run> fresh = withFirstLooks.stream().filter(run -> !run.inMatch().firstLook()).toList();
    this.isScreened = fresh.size() < Math.min(withFirstLooks.size(), Sample.LEAST_FOR_INTERVAL);
    this.samples = isScreened ? withFirstLooks : fresh;
  }

  public Criterion criterion() {
    return criterion;
  }

  /** Whether it had a first look, and too few runs after that for a verdict. */
  public boolean isScreened() {
    return isScreened;
  }

  List<Run> withFirstLooks() {
    return withFirstLooks;
  }

  /** First looks chose what to measure, so a verdict must not rest on them. */
  public List<Run> samples() {
    return samples;
  }

  public Sample sample(Figure figure) {
    return figures.computeIfAbsent(figure, _ -> Sample.of(samples, figure::in));
  }

  /** Whether a JVM was timed without warm-up. Hazards and the memory of OS threads need none. */
  public boolean isCold() {
    boolean weighsThreads = tasks == Tasks.JVM_THREADS && weighsTasks();
    return tasks != Tasks.NATIVE
        && !weighsThreads
        && !criterion.hazard()
        && samples.stream().anyMatch(run -> Objects.equals(run.warmupPasses(), 0));
  }

  /**
   * Whether its resident memory is missing or meaningless, so that its live heap is used instead.
   */
  public boolean hasOnlyHeapFigure() {
    return tasks == Tasks.JVM_HEAP
        && weighsTasks()
        && !samples.isEmpty()
        && TaskMemory.onlyHeapTells(
            samples.getFirst().cell().size(),
            sample(Figure.BYTES_PER_TASK).median(),
            sample(Figure.HEAP_BYTES_PER_TASK).median());
  }

  /**
   * Whether the figure is meaningful for it. The live heap is not for OS threads, whose stacks are
   * outside the heap, and resident memory is not if {@link #hasOnlyHeapFigure}.
   */
  public boolean isShownBy(Figure figure) {
    if (figure.equals(Figure.HEAP_BYTES_PER_TASK)) {
      return tasks != Tasks.JVM_THREADS;
    }
    return !figure.equals(Figure.BYTES_PER_TASK) || !hasOnlyHeapFigure();
  }

  private boolean weighsTasks() {
    return criterion.figure().equals(Figure.BYTES_PER_TASK);
  }
}
