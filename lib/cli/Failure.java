package lib.cli;

/** Work that could not be done, such as a build. A command prints the message and exits with 1. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Failure(String message) {
    super(message);
  }
}
