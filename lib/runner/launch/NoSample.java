package lib.runner.launch;

import lib.results.Status;

/** Why a run is not a sample. */
public final class NoSample extends Exception {
  private static final long serialVersionUID = 1;

  private final Status status;
  private final String reason;

  NoSample(Status status, String reason) {
    super(reason);
    this.status = status;
    this.reason = reason;
  }

  public Status status() {
    return status;
  }

  public String reason() {
    return reason;
  }
}
