package lib.results;

/** A flag or file that cannot be used. A command prints the message alone and exits with 2. */
public final class BadInput extends RuntimeException {
  private static final long serialVersionUID = 1;

  public BadInput(String message) {
    super(message);
  }
}
