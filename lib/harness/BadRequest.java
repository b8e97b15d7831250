package lib.harness;

/** A command line that makes no sense: one line for the user, and exit status 2. */
final class BadRequest extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadRequest(String message) {
    super(message);
  }
}
