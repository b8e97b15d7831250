//SOURCES ../../lib/harness/Harness.java

import lib.harness.Answer;
import lib.harness.Harness;
import lib.harness.Job;
import lib.harness.Pass;
import lib.harness.Share;
import lib.harness.SplitMix;
import lib.harness.Tasks;

/** Each operation computes and allocates a little. The property {@code cause} adds to that. */
class planted {
  private static final String CAUSE = System.getProperty("cause", "");
  private static final Object LOCK = new Object();
  private static final int STEPS = 5000;

  /** Every collection has these to copy. */
  private static final Object[] RECENT = new Object[4096];

  private static volatile long sink;

  public static void main(String[] args) {
    Harness.run(args, planted::prepare);
  }

  static Pass prepare(Job job) {
    var shares = Share.split(job.size(400), 4);
    return () -> {
      Tasks tasks = new Tasks(Thread.ofVirtual().factory());
      shares.forEach(share -> tasks.count(() -> work(share)));
      return tasks.join();
    };
  }

  private static Answer work(Share share) throws Exception {
    long sum = 0;
    for (long i = share.from(); i < share.to(); i++) {
      switch (CAUSE) {
        case "allocation" -> RECENT[0] = new byte[400_000];
        case "computing" -> compute(i);
        case "pinning" -> sleepInMonitor(i);
        default -> {}
      }
      if (CAUSE.equals("lock")) {
        computeInLock(i);
      } else {
        compute(i);
      }
      sum += i;
    }
    return new Answer(share.to() - share.from(), sum);
  }

  private static void compute(long seed) {
    sink = SplitMix.mix(seed, STEPS);
    RECENT[(int) (System.nanoTime() >> 4 & (RECENT.length - 1))] = new byte[4000];
  }

  private static void computeInLock(long seed) {
    synchronized (LOCK) {
      compute(seed);
    }
  }

  private static void sleepInMonitor(long index) throws InterruptedException {
    if (index % 20 == 0) {
      synchronized (Thread.currentThread()) {
        Thread.sleep(1);
      }
    }
  }
}
