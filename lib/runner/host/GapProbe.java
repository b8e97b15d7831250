package lib.runner.host;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Reads the gap between two CPUs: the time that a cache line takes from one to the other. Its two
 * pinned threads are parked between readings.
 */
public final class GapProbe {
  /** The median burst counts, so that an interrupt in one does not. */
  private static final int BURSTS = 9;

  private static final int ROUND_TRIPS = 200;

  /** A thread that waits this long for its partner gives up: another process has that CPU. */
  private static final long PATIENCE_NANOS = 5_000_000;

  /** Enough for the JIT compiler, before which a reading would time the interpreter. */
  private static final int WARMUP_READINGS = 10;

  /** The counter is in the middle of its array, on a cache line of its own. */
  private static final int COUNTER = 32;

  private final AtomicLongArray line = new AtomicLongArray(2 * COUNTER);
  private final ExecutorService first = daemonThread();
  private final ExecutorService second = daemonThread();
  private final boolean pinned;

  public GapProbe(int firstCpu, int secondCpu) throws InterruptedException {
    pinned =
        resultOf(first.submit(() -> pinTo(firstCpu)))
            && resultOf(second.submit(() -> pinTo(secondCpu)));
    for (int reading = 0; reading < WARMUP_READINGS; reading++) {
      var _ = read();
    }
  }

  /** In nanoseconds. Empty if the threads could not be pinned, or did not run at the same time. */
  public OptionalInt read() throws InterruptedException {
    if (!pinned) {
      return OptionalInt.empty();
    }
    line.set(COUNTER, 0);
    Future<OptionalInt> timed = first.submit(() -> bounce(0));
    resultOf(second.submit(() -> bounce(1)));
    return resultOf(timed);
  }

  /** One thread raises the counter when it is even, and the other when it is odd. */
  private OptionalInt bounce(int parity) {
    long[] bursts = new long[BURSTS];
    for (int burst = 0; burst < BURSTS; burst++) {
      long began = System.nanoTime();
      for (int trip = 0; trip < ROUND_TRIPS; trip++) {
        if (!raise(2L * (burst * ROUND_TRIPS + trip) + parity)) {
          return OptionalInt.empty();
        }
      }
      bursts[burst] = System.nanoTime() - began;
    }
    Arrays.sort(bursts);
    return OptionalInt.of((int) (bursts[BURSTS / 2] / (2 * ROUND_TRIPS)));
  }

  /** Waits for the value, and adds 1. It has no pause instruction, which would be timed too. */
  private boolean raise(long value) {
    long since = 0;
    for (int spins = 1; line.getAcquire(COUNTER) != value; spins++) {
      // The clock is read seldom, since reading it takes about as long as the gap.
      if (spins % 16_384 == 0) {
        long now = System.nanoTime();
        since = since == 0 ? now : since;
        if (now - since > PATIENCE_NANOS) {
          return false;
        }
      }
    }
    line.setRelease(COUNTER, value + 1);
    return true;
  }

  private static boolean pinTo(int cpu) throws IOException, InterruptedException {
    Path self = Path.of("/proc/thread-self");
    if (!Files.isSymbolicLink(self)) {
      return false;
    }
    String thread = Files.readSymbolicLink(self).getFileName().toString();
    return new ProcessBuilder("taskset", "-pc", "" + cpu, thread)
            .redirectErrorStream(true)
            .redirectOutput(Redirect.DISCARD)
            .start()
            .waitFor()
        == 0;
  }

  private static <T> T resultOf(Future<T> future) throws InterruptedException {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new IllegalStateException("cannot read the gap between two CPUs", e);
    }
  }

  private static ExecutorService daemonThread() {
    return Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
  }
}
