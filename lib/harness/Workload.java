package lib.harness;

/** The work of one script. */
@FunctionalInterface
public interface Workload {
  /** Sets up one pass, off the clock. It is called before every pass. */
  Pass prepare(Job job) throws Exception;
}
