import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lib.harness.Answer;
import lib.harness.Clock;
import lib.harness.Job;
import lib.harness.Task;
import org.HdrHistogram.Histogram;

/**
 * Watches a hazard from an OS thread. Each millisecond it gives the scheduler a well-behaved task
 * and measures how late that runs. The size is how many it gives.
 */
public final class Bystander {
  private static final long TICK_NANOS = 1_000_000;

  /** The outcome is degraded if over 10% of the tasks are this late, so one stall is not enough. */
  private static final long DEGRADED_NANOS = 25_000_000;

  /** This many ticks without progress are a deadlock. No hazard blocks for a tenth as long. */
  private static final int STUCK_TICKS = 2000;

  private static final int LONGEST_DUMP = 50_000;

  private final Job job;

  /** One more than each task's delay, or 0 if it has not run. */
  private final AtomicLongArray delays;

  private final LongAdder ran = new LongAdder();
  private final LongAdder indices = new LongAdder();
  private final LongAdder progress = new LongAdder();
  private final AtomicInteger unfinished = new AtomicInteger();
  private volatile boolean over;

  public Bystander(Job job, long size) {
    this.job = job;
    this.delays = new AtomicLongArray(Math.toIntExact(size));
  }

  /** How many threads the scheduler under test has. */
  public int carriers() {
    return job.threads();
  }

  /** For how many milliseconds it watches. */
  public int millis() {
    return delays.length();
  }

  /** Whether a task that causes the hazard should keep looping. Each call counts as progress. */
  public boolean isWatching() {
    progress.increment();
    return !over;
  }

  /** Starts a task that the pass waits for. If no task makes progress, the outcome is deadlock. */
  public void start(Executor where, Task culprit) {
    unfinished.incrementAndGet();
    where.execute(
        Task.orFail(
            () -> {
              culprit.run();
              progress.increment();
              unfinished.decrementAndGet();
            }));
  }

  /** Provokes the hazard from an OS thread of its own, and watches the scheduler meanwhile. */
  public Answer watch(Executor scheduler, Task hazard) throws IOException {
    // Start the scheduler first, so that its start-up time is not counted as a delay.
    CompletableFuture.runAsync(() -> {}, scheduler).join();
    start(task -> Thread.ofPlatform().name("hazard").start(task), hazard);
    long start = System.nanoTime();
    long seen = 0;
    int stuck = 0;
    for (int tick = 0; stuck < STUCK_TICKS && (!over || unfinished.get() > 0); tick++) {
      long due = start + tick * TICK_NANOS;
      // Ticks that catch up after a pause of the whole JVM do not count towards a deadlock.
      boolean onTime = System.nanoTime() - due < 0;
      Clock.sleepUntil(due);
      if (tick < millis()) {
        probe(scheduler, tick, due);
      } else {
        over = true;
      }
      long now = progress.sum();
      stuck = now != seen ? 0 : stuck + (onTime ? 1 : 0);
      seen = now;
    }
    return conclude(start, stuck == STUCK_TICKS);
  }

  private void probe(Executor scheduler, int index, long due) {
    start(
        scheduler,
        () -> {
          delays.set(index, System.nanoTime() - due + 1);
          ran.increment();
          indices.add(index);
        });
  }

  private Answer conclude(long start, boolean deadlocked) throws IOException {
    Answer total = new Answer(ran.sum(), indices.sum());
    long stopped = System.nanoTime();
    Histogram waits = new Histogram(2);
    for (int index = 0; index < millis(); index++) {
      if (delays.get(index) > 0) {
        waits.recordValue(delays.get(index) - 1);
      } else if (deadlocked) {
        waits.recordValue(Math.max(0, stopped - start - index * TICK_NANOS));
        total = total.plus(new Answer(1, index));
      }
    }
    job.latencies(waits);
    long delay = waits.getValueAtPercentile(90);
    job.metric("delay_p90_ns", (double) delay);
    boolean late = delay > DEGRADED_NANOS;
    job.detail("outcome", deadlocked ? "deadlock" : late ? "degraded" : "ok");
    if (deadlocked) {
      job.detail("thread_dump", threadDump());
    }
    return total;
  }

  /** Only dumpThreads shows virtual threads, and it can write only to a file. */
  private static String threadDump() throws IOException {
    Path folder = Files.createTempDirectory("handoff");
    Path file = folder.resolve("threads.txt").toAbsolutePath();
    try {
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
      // The well-behaved tasks that never started have no stack, and would bury the rest.
      String dump =
          Stream.of(Files.readString(file).split("\\R\\R"))
              .filter(thread -> thread.strip().lines().count() > 1)
              .collect(Collectors.joining("\n\n"));
      return dump.substring(0, Math.min(dump.length(), LONGEST_DUMP));
    } finally {
      Files.deleteIfExists(file);
      Files.delete(folder);
    }
  }
}
