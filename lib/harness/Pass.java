package lib.harness;

/** One execution of the work: all of it is on the clock. */
@FunctionalInterface
public interface Pass {
  Answer run() throws Exception;
}
