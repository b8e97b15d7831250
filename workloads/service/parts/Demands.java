import java.time.Duration;
import lib.harness.Job;
import lib.harness.SplitMix;

/**
 * What each request of a service asks for, and how many come.
 *
 * @param tail the 99th percentile of a wait over its median
 * @param allocate bytes of garbage
 * @param hold bytes that live as long as the request
 */
record Demands(
    int rate,
    int steps,
    Duration median,
    double tail,
    int fanout,
    int pool,
    int allocate,
    int hold) {
  /** With fewer requests a second, the handler is still being compiled in the timed pass. */
  private static final int WARMUP_RATE = 6000;

  /** A few microseconds, which leaves the compiler most of the CPUs. */
  private static final int WARMUP_STEPS = 2000;

  /** Busy enough that some calls queue, so that their code is compiled too. */
  private static final double WARMUP_UTILISATION = 0.8;

  static Demands of(Job job) throws Exception {
    Duration median = job.time("wait", "50ms");
    boolean varies = !job.param("wait-p99", "fixed").equals("fixed");
    return new Demands(
        job.positive("rate", 1000),
        steps(job),
        median,
        varies ? (double) job.time("wait-p99", "").toNanos() / median.toNanos() : 1,
        job.count("fanout", 3),
        job.positive("pool", 2000),
        job.count("allocate", 0),
        job.count("hold", 0));
  }

  /** No modelled work, for a script whose own code handles the request. */
  static Demands none(Job job) {
    return new Demands(job.positive("rate", 1000), 0, Duration.ZERO, 1, 0, 0, 0, 0);
  }

  /** Many cheap requests that take the same code paths, whatever rate is timed afterwards. */
  Demands forWarmup(int handlers) {
    double atOnce = WARMUP_UTILISATION * Math.min(handlers, pool / Math.max(1.0, fanout));
    long nanos = Math.min(median.toNanos(), (long) (atOnce / Math.sqrt(tail) * 1e9 / WARMUP_RATE));
    double share = Math.min(1, (double) rate / WARMUP_RATE);
    return new Demands(
        WARMUP_RATE,
        Math.min(steps, WARMUP_STEPS),
        Duration.ofNanos(nanos),
        tail,
        fanout,
        pool,
        (int) (allocate * share),
        (int) (hold * share));
  }

  /**
   * The runner passes steps, calibrated once for all scripts. A script run alone converts the cpu
   * time itself.
   */
  private static int steps(Job job) throws Exception {
    if (job.has("steps")) {
      return job.count("steps", 0);
    }
    return (int) (job.time("cpu", "200us").toNanos() / job.once(SplitMix::stepNanos));
  }
}
