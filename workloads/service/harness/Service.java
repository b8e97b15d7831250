package lib.harness;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.HdrHistogram.AtomicHistogram;
import org.HdrHistogram.Histogram;

/**
 * One pass of the service model: the load, and the books that every request ends in. The size is
 * for how many milliseconds requests arrive.
 */
public final class Service {
  /**
   * Warm-up runs the whole model faster, at the same utilisation, up to this many requests a
   * second. With fewer, the handler is still being compiled in the timed pass.
   */
  private static final int WARMUP_RATE = 4000;

  private final Job job;
  private final long offered;
  private final Arrivals arrivals;
  private final int steps;
  private final Duration wait;
  private final long deadlineNanos;
  private final int fanout;
  private final int pool;
  private final int handlers;
  private final int limit;

  private final AtomicHistogram latencies = new AtomicHistogram(Duration.ofDays(8).toNanos(), 2);
  private final Histogram lag = new Histogram(2);
  private final AtomicInteger inFlight = new AtomicInteger();
  private final LongAdder completed = new LongAdder();
  private final LongAdder timedOut = new LongAdder();
  private final LongAdder indices = new LongAdder();
  private final LongAdder mixed = new LongAdder();
  private final LongAdder slotNanos = new LongAdder();
  private final LongAdder handlerNanos = new LongAdder();
  private long shed;
  private int mostInFlight;
  private long passNanos;

  /** Reads every parameter of the family. */
  public Service(Job job) throws Exception {
    this.job = job;
    long millis = job.size(3000);
    int rate = job.positive("rate", 1000);
    int haste = job.isShortened() ? Math.max(1, WARMUP_RATE / rate) : 1;
    offered = Math.ceilDiv(millis * rate * haste, 1000);
    arrivals = new Arrivals(job.count("seed", 1), offered, millis * 1_000_000);
    steps = steps(job) / haste;
    wait = job.time("wait", "20ms").dividedBy(haste);
    deadlineNanos = job.time("deadline", "1s").toNanos() / haste;
    fanout = job.count("fanout", 3);
    pool = job.positive("pool", 200);
    handlers = job.positive("handlers", 200);
    limit = job.positive("limit", 10_000);
    job.afterPass(this::report);
  }

  /** The runner sends steps, calibrated once for all. A script that runs alone is given a time. */
  private static int steps(Job job) throws Exception {
    if (job.has("steps")) {
      return job.count("steps", 0);
    }
    return (int) (job.time("cpu", "200us").toNanos() / job.once(SplitMix::stepNanos));
  }

  /** How many downstream calls a request makes at once. */
  public int fanout() {
    return fanout;
  }

  /** How long a call holds its slot. */
  public Duration downstreamWait() {
    return wait;
  }

  /** How many slots all calls share. */
  public int pool() {
    return pool;
  }

  /** The size of the pool, in a model that handles requests on one. */
  public int handlers() {
    return handlers;
  }

  /**
   * Hands each request to the handler when it is due, from this OS thread, and waits until all have
   * ended. The handler only starts a task: it must not block.
   */
  public Answer offer(Consumer<Arrival> handler) {
    long start = System.nanoTime();
    for (long index = 0; index < offered; index++) {
      long due = start + arrivals.next();
      lag.recordValue(Clock.sleepUntil(due) - due);
      if (inFlight.get() < limit) {
        mostInFlight = Math.max(mostInFlight, inFlight.incrementAndGet());
        handler.accept(new Arrival(index, due));
      } else {
        shed++;
        indices.add(index);
        // Left out, or counted as quick, shed requests would make overload look good.
        latencies.recordValue(deadlineNanos);
      }
    }
    while (inFlight.get() > 0) {
      LockSupport.parkNanos(1_000_000);
    }
    passNanos = System.nanoTime() - start;
    return new Answer(completed.sum() + timedOut.sum() + shed, indices.sum());
  }

  /** A call gives back the slot that it took then. Time beyond the wait is the scheduler's. */
  public void slotHeldSince(long nanoTime) {
    slotNanos.add(Math.min(System.nanoTime() - nanoTime, wait.toNanos()));
  }

  /** A thread of the pool of {@link #handlers} is done with the request that it took then. */
  public void handlerHeldSince(long nanoTime) {
    handlerNanos.add(System.nanoTime() - nanoTime);
  }

  private void report() {
    job.latencies(latencies);
    job.metric("completed", (double) completed.sum());
    job.metric("timed_out", (double) timedOut.sum());
    job.metric("shed", (double) shed);
    job.metric("most_alive", mostInFlight);
    job.metric("lag_p99_ns", (double) lag.getValueAtPercentile(99));
    job.metric("slots_busy_pct", 100.0 * slotNanos.sum() / pool / passNanos);
    if (handlerNanos.sum() > 0) {
      job.metric("handlers_busy_pct", 100.0 * handlerNanos.sum() / handlers / passNanos);
    }
  }

  /** One request. */
  public final class Arrival {
    private final long index;
    private final long due;

    private Arrival(long index, long due) {
      this.index = index;
      this.due = due;
    }

    /** Does the CPU work, unless the deadline is already past. Returns whether it did. */
    public boolean compute() {
      if (timeLeft().isZero()) {
        return false;
      }
      mixed.add(SplitMix.mix(index, steps));
      return true;
    }

    public Duration timeLeft() {
      return Duration.ofNanos(Math.max(0, due + deadlineNanos - System.nanoTime()));
    }

    /** Call it once. A request that is answered after its deadline has timed out too. */
    public void end(boolean answered) {
      long took = System.nanoTime() - due;
      boolean inTime = answered && took <= deadlineNanos;
      (inTime ? completed : timedOut).increment();
      latencies.recordValue(inTime ? took : Math.max(took, deadlineNanos));
      indices.add(index);
      inFlight.decrementAndGet();
    }
  }
}
