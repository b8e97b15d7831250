package lib.harness;

/** Thrown while preparing a pass that the implementation cannot do exactly as asked. */
public final class Skip extends RuntimeException {
  private static final long serialVersionUID = 1;

  public Skip(String reason) {
    super(reason);
  }
}
