package lib.harness;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** The state that a lock protects. Under {@code --verify} it notices two tasks inside at once. */
public final class Counter {
  /** Under verification, every so many increments linger, to let a faulty lock admit another. */
  private static final int LINGER_EVERY = 64;

  private static final long LINGER_NANOS = 100_000;

  private final boolean traced;
  private final AtomicInteger inside = new AtomicInteger();
  private final AtomicInteger overlaps = new AtomicInteger();
  private long value;

  public Counter(Job job) {
    traced = job.request.verify();
    job.trace = () -> Map.of("overlaps", overlaps.get());
  }

  /** Call it with the lock held. */
  public void increment() {
    if (traced) {
      lookForCompany();
    }
    value++;
  }

  public long value() {
    return value;
  }

  private void lookForCompany() {
    if (inside.incrementAndGet() > 1) {
      overlaps.incrementAndGet();
    }
    if (value % LINGER_EVERY == 0) {
      LockSupport.parkNanos(LINGER_NANOS);
    }
    inside.decrementAndGet();
  }
}
