package lib.tuned;

/** How tasks block. It is all that a channel or lock knows of the scheduler. */
@FunctionalInterface
public interface Parking {
  /** A waiter for the calling task's next wait. */
  Waiter newWaiter();

  /** Whether the calling task has been told to stop. It clears a thread's interrupt. */
  default boolean interrupted() {
    return Thread.interrupted();
  }

  /** Parking for platform and virtual threads. It adapts to its use, so give each user its own. */
  static Parking threads() {
    return new ThreadParking();
  }
}
