package lib.harness;

/** Work that may block and has no result. */
@FunctionalInterface
public interface Task {
  void run() throws Exception;

  /** The same as a thread's body. If it throws, the harness ends the run as failed. */
  static Runnable orFail(Task task) {
    return () -> {
      try {
        task.run();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    };
  }
}
