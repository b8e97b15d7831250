package lib.tuned;

/** How tasks block. It is all that a channel or lock knows of the scheduler. */
@FunctionalInterface
public interface Parking {
  /** A new waiter for the calling task. */
  Waiter newWaiter();

  /** Parking for platform and virtual threads. It adapts to its use, so give each user its own. */
  static Parking threads() {
    return new ThreadParking();
  }
}
