package lib.runner.launch;

import lib.results.Status;

/** Why a run is not a sample. */
public final class NoSample extends Exception {
  private static final long serialVersionUID = 1;

  private final Status status;
  private final String sharedReason;

  NoSample(Status status, String reason) {
    this(status, reason, reason);
  }

  /** {@code reason} quotes the program or the user's flags, and {@code sharedReason} does not. */
  NoSample(Status status, String reason, String sharedReason) {
    super(reason);
    this.status = status;
    this.sharedReason = sharedReason;
  }

  public Status status() {
    return status;
  }

  /** For the user alone. */
  public String reason() {
    return String.valueOf(getMessage());
  }

  String sharedReason() {
    return sharedReason;
  }
}
