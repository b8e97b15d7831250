package lib.tuned;

/** How tasks block. It is all that a channel or lock knows of the scheduler. */
@FunctionalInterface
public interface Parking {
  /** The system property by which our scheduler of virtual threads says that it is in place. */
  String WAKES_ON_OWN_CARRIER = "handoff.scheduler";

  /** A waiter for the calling task's next wait. */
  Waiter newWaiter();

  /** Whether the calling task has been told to stop. It clears a thread's interrupt. */
  default boolean interrupted() {
    return Thread.interrupted();
  }

  /** A thread that runs tasks of its own, which must not block it. */
  interface Host {
    /** How the task that is running now blocks, or null if it blocks as a thread does. */
    @Nullable
    Parking parkingOfTask();
  }

  /** Parking for threads and fibers alike. It adapts to its use, so give each user its own. */
  static Parking threads() {
    return new ThreadParking();
  }
}
