package lib.runner.host;

import java.util.Locale;

/** The outcome of one of the doctor's checks. */
public record Finding(String check, Level level, String detail, String remedy) {
  /** A warning undermines measurements; a note only limits what can be done. */
  public enum Level {
    OK,
    UNKNOWN,
    NOTE,
    WARNING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Finding of(String check, boolean fine, String detail, Level bad, String remedy) {
    return new Finding(check, fine ? Level.OK : bad, detail, fine ? "" : remedy);
  }

  static Finding unknown(String check) {
    return new Finding(check, Level.UNKNOWN, "this system does not say", "");
  }

  public String advice() {
    return remedy.isEmpty() ? detail : detail + "; " + remedy;
  }
}
